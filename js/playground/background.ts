// Work that could freeze the page, done in a worker.

type Message<Reply> = { reply: Reply } | { failure: string } | 'done';

/** The worker's side. `answer` may yield several replies. */
export function serve<Request, Reply>(answer: (request: Request) => Iterable<Reply>): void {
  const send = (message: Message<Reply>) => postMessage(message);
  addEventListener('message', (event: MessageEvent<Request>) => {
    try {
      for (const reply of answer(event.data)) send({ reply });
    } catch (error) {
      send({ failure: String(error) });
    }
    send('done');
  });
}

export interface Listener<Reply> {
  reply(reply: Reply): void;
  failure(reason: string): void;
  /** The newest request is answered. */
  done?(): void;
}

/** The page's side. Only the newest request counts: the replies to an older one are dropped. */
export class Background<Request, Reply> {
  readonly #url: string;
  readonly #patience: number;
  readonly #listener: Listener<Reply>;
  #worker: Worker | undefined;
  #isBusy = false;
  #isStale = false;
  #waiting: Request | undefined;
  #timer: number | undefined;

  /** `patience` is the milliseconds that a newer request waits for an older one, before the worker is replaced. */
  constructor(script: string, patience: number, listener: Listener<Reply>) {
    this.#url = URL.createObjectURL(new Blob([script], { type: 'text/javascript' }));
    this.#patience = patience;
    this.#listener = listener;
  }

  get isBusy(): boolean {
    return this.#isBusy;
  }

  /** Drops the replies to the request in progress. */
  abandon(): void {
    this.#isStale = true;
    this.#waiting = undefined;
  }

  ask(request: Request): void {
    this.abandon();
    this.#waiting = request;
    if (this.#isBusy) this.#timer ??= setTimeout(() => this.#replaceWorker(), this.#patience);
    else this.#next();
  }

  #next(): void {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    this.#isBusy = this.#waiting !== undefined;
    if (!this.#isBusy) return;
    this.#worker ??= this.#start();
    this.#worker.postMessage(this.#waiting);
    this.#waiting = undefined;
    this.#isStale = false;
  }

  #start(): Worker {
    const worker = new Worker(this.#url);
    worker.onmessage = ({ data }: MessageEvent<Message<Reply>>) => {
      const listener = this.#isStale ? undefined : this.#listener;
      if (data === 'done') {
        this.#next();
        listener?.done?.();
      } else if ('reply' in data) {
        listener?.reply(data.reply);
      } else {
        listener?.failure(data.failure);
      }
    };
    worker.onerror = (event) => {
      this.#listener.failure(event.message ?? 'the worker did not start');
      this.#replaceWorker();
    };
    return worker;
  }

  #replaceWorker(): void {
    this.#worker?.terminate();
    this.#worker = undefined;
    this.#next();
  }
}
