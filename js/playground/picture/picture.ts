// The live picture, with its clock and its pointer.

import { Background } from '../background.js';
import { find } from '../dom.js';
import { type Frame, isSameProgram, type Scene } from './scene.js';

/** Milliseconds for a frame. */
const BUDGETS = { playing: 40, paused: 600 };
/** A new worker does not stop the GPU, and has to make its context again. */
const PATIENCE = 15_000;

export class Picture {
  readonly #canvas = find<HTMLCanvasElement>('#picture');
  readonly #message = find('#picture-message');
  readonly #retry = find('#retry');
  readonly #play = find('#play');
  readonly #worker = new Background<Frame, ImageBitmap>(PICTURE_WORKER, PATIENCE, {
    reply: (bitmap) => this.#present(bitmap),
    failure: (reason) => {
      this.#hasFailed = true;
      this.#say(reason);
    },
  });
  #scene: Scene | undefined;
  #hasFailed = false;
  #isPlaying = false;
  #isOutdated = false;
  #isOnScreen = true;
  #isDragging = false;
  #pointer: Frame['pointer'] = [0, 0, 0, 0];
  #seconds = 0;
  #count = 0;

  constructor() {
    this.#setPlaying(!matchMedia('(prefers-reduced-motion: reduce)').matches);
    this.#play.addEventListener('click', () => this.#setPlaying(!this.#isPlaying));
    this.#retry.addEventListener('click', () => this.#scene && this.show(this.#scene));
    for (const type of ['pointerdown', 'pointermove', 'pointerup'] as const) {
      this.#canvas.addEventListener(type, (event) => this.#point(event));
    }
    new ResizeObserver(() => {
      this.#isOutdated = true;
    }).observe(this.#canvas);
    new IntersectionObserver((entries) => {
      this.#isOnScreen = entries.at(-1)?.isIntersecting ?? true;
    }).observe(this.#canvas);
    requestAnimationFrame((now) => this.#tick(now, now));
  }

  show(scene: Scene): void {
    if (!this.#hasFailed && this.#scene && isSameProgram(this.#scene, scene)) return;
    this.#scene = scene;
    this.#hasFailed = false;
    if (this.#message.textContent) this.#say('Drawing…');
    this.#requestFrame(scene);
  }

  /** The last frame stays, dimmed. */
  stop(reason: string): void {
    this.#scene = undefined;
    this.#hasFailed = false;
    this.#worker.abandon();
    this.#say(reason);
  }

  #say(message: string): void {
    this.#message.textContent = message;
    this.#retry.hidden = !this.#hasFailed;
    find('#stage').classList.toggle('stopped', message !== '');
  }

  #setPlaying(isPlaying: boolean): void {
    this.#isPlaying = isPlaying;
    this.#isOutdated = true;
    this.#play.textContent = isPlaying ? 'Pause' : 'Play';
  }

  #point({ type, buttons, offsetX, offsetY }: PointerEvent): void {
    if (buttons === 0 && !this.#isDragging) return;
    const [x, y] = [offsetX / this.#canvas.clientWidth, 1 - offsetY / this.#canvas.clientHeight];
    this.#pointer = type === 'pointerdown' ? [x, y, x, y] : [x, y, this.#pointer[2], this.#pointer[3]];
    this.#isDragging = buttons !== 0;
    this.#isOutdated = true;
  }

  #tick(now: number, before: number): void {
    requestAnimationFrame((next) => this.#tick(next, now));
    if (!this.#scene || this.#hasFailed || !this.#isOnScreen) return;
    if (this.#isPlaying) this.#seconds += Math.min(now - before, 250) / 1000;
    if ((this.#isPlaying || this.#isOutdated) && !this.#worker.isBusy) this.#requestFrame(this.#scene);
  }

  #requestFrame(scene: Scene): void {
    const pixels = (length: number) => Math.max(Math.round(length * Math.min(devicePixelRatio, 2)), 1);
    this.#isOutdated = false;
    this.#worker.ask({
      scene,
      width: pixels(this.#canvas.clientWidth),
      height: pixels(this.#canvas.clientHeight),
      budget: this.#isPlaying || this.#isDragging ? BUDGETS.playing : BUDGETS.paused,
      seconds: this.#seconds,
      count: this.#isPlaying ? this.#count++ : this.#count,
      pointer: this.#pointer,
      isDragging: this.#isDragging,
    });
  }

  #present(bitmap: ImageBitmap): void {
    const { width, height } = bitmap;
    if (this.#canvas.width !== width || this.#canvas.height !== height) Object.assign(this.#canvas, { width, height });
    this.#canvas.getContext('bitmaprenderer')?.transferFromImageBitmap(bitmap);
    find('#picture-size').textContent = `${width} × ${height}`;
    if (this.#message.textContent) this.#say('');
  }
}
