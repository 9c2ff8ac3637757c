// Draws frames, each as large as its budget of time allows. Waiting for the GPU here does not hold up the page.

import { serve } from '../background.js';
import { bindCommonInputs, bindInputs, drawGrid, type GL, setUniforms } from './inputs.js';
import { type Frame, isSameProgram, type Scene } from './scene.js';

/** What a new program starts with. Even the slowest draws so many in a moment. */
const FEWEST_PIXELS = 512;
/** In milliseconds, and well below the two seconds after which a system resets its GPU. */
const LONGEST_FRAME = 600;

class Renderer {
  readonly canvas = new OffscreenCanvas(1, 1);
  readonly gl: GL;
  #loaded: { scene: Scene; program: WebGLProgram; unbind: () => void } | undefined;
  #affordablePixels = FEWEST_PIXELS;

  constructor(isWebGl2: boolean) {
    const gl = this.canvas.getContext(isWebGl2 ? 'webgl2' : 'webgl', { alpha: false }) as GL | null;
    if (!gl) throw `This browser gives the page no WebGL ${isWebGl2 ? 2 : 1}`;
    this.gl = gl;
    for (const name of gl.getSupportedExtensions() ?? []) gl.getExtension(name);
    gl.enable(gl.DEPTH_TEST);
    gl.depthFunc(gl.LEQUAL);
    gl.clearColor(0.043, 0.051, 0.078, 1);
    bindCommonInputs(gl);
  }

  #load(scene: Scene): WebGLProgram {
    const { gl } = this;
    this.#loaded?.unbind();
    gl.deleteProgram(this.#loaded?.program ?? null);
    this.#loaded = undefined;

    const program = gl.createProgram();
    const shaders = Object.entries({ [gl.VERTEX_SHADER]: scene.vertex, [gl.FRAGMENT_SHADER]: scene.fragment }).map(
      ([type, code]) => {
        const shader = gl.createShader(Number(type));
        if (!shader) throw 'The GPU dropped the picture';
        gl.shaderSource(shader, code);
        gl.compileShader(shader);
        gl.attachShader(program, shader);
        return shader;
      },
    );
    for (const { location, mapped } of scene.attributes) gl.bindAttribLocation(program, location, mapped);
    gl.linkProgram(program);
    const log = [...shaders.map((shader) => gl.getShaderInfoLog(shader)), gl.getProgramInfoLog(program)].join('');
    for (const shader of shaders) gl.deleteShader(shader);
    if (!gl.getProgramParameter(program, gl.LINK_STATUS)) {
      gl.deleteProgram(program);
      throw `This browser cannot draw the program: ${log.slice(0, 300)}`;
    }
    gl.useProgram(program);
    this.#loaded = { scene, program, unbind: bindInputs(gl, program, scene) };
    return program;
  }

  /** Returns the milliseconds that it took. */
  #drawPixels(program: WebGLProgram, frame: Frame, pixels: number): number {
    const { gl, canvas } = this;
    const scale = Math.sqrt(pixels / (frame.width * frame.height));
    const [width, height] = [Math.ceil(frame.width * scale), Math.ceil(frame.height * scale)];
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    gl.viewport(0, 0, width, height);
    setUniforms(gl, program, frame);
    const start = performance.now();
    gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT);
    drawGrid(gl, frame.scene);
    gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
    return performance.now() - start;
  }

  draw(frame: Frame): void {
    const { scene } = frame;
    const isLoaded = this.#loaded && isSameProgram(this.#loaded.scene, scene);
    const program = (isLoaded && this.#loaded?.program) || this.#load(scene);
    if (!isLoaded) {
      this.#affordablePixels = FEWEST_PIXELS;
      // A driver compiles at the first draw, which therefore says nothing of the shader's speed.
      this.#drawPixels(program, frame, 1);
      if (this.gl.getError() === this.gl.INVALID_OPERATION) {
        this.#loaded = undefined;
        throw 'This program needs inputs or outputs that the picture does not have';
      }
    }
    const wanted = frame.width * frame.height;
    for (let isGrowing = true; isGrowing; ) {
      const pixels = Math.min(this.#affordablePixels, wanted);
      // A slow shader gives up some of its sharpness and some of its frames, and not all of one.
      const budget = Math.min(frame.budget * Math.sqrt(wanted / pixels), LONGEST_FRAME);
      const room = budget / this.#drawPixels(program, frame, pixels);
      // Small changes are left out, since they would only make the picture flicker.
      if (room > 2 || room < 0.5) this.#affordablePixels = Math.max(pixels * Math.min(room, 8), FEWEST_PIXELS);
      isGrowing = room > 2 && pixels < wanted;
    }
  }
}

const renderers = new Map<boolean, Renderer>();

serve(function* (frame: Frame): Iterable<ImageBitmap> {
  const { isWebGl2 } = frame.scene;
  // A lost context is never restored here, only replaced.
  if (renderers.get(isWebGl2)?.gl.isContextLost() !== false) renderers.set(isWebGl2, new Renderer(isWebGl2));
  const renderer = renderers.get(isWebGl2) as Renderer;
  renderer.draw(frame);
  if (renderer.gl.isContextLost()) throw 'The GPU dropped the picture';
  const bitmap = renderer.canvas.transferToImageBitmap();
  yield bitmap;
  bitmap.close();
});
