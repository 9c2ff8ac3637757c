// What a program is given: a grid to draw, values for the uniforms whose names it knows, and a checked texture.

import type { Frame, Scene } from './scene.js';

export type GL = WebGL2RenderingContext;

const [COLUMNS, ROWS] = [192, 32];
const CELLS = COLUMNS * ROWS;

/** By the attribute's name, from a point's place on the grid. Any other is a position. */
function attributeValue(name: string): (u: number, v: number) => number[] {
  if (/uv|coord/i.test(name)) return (u, v) => [u, v, 0];
  if (/normal/i.test(name)) return () => [0, 0, 1];
  if (/colou?r/i.test(name)) return () => [1, 1, 1];
  return (u, v) => [2 * u - 1, 2 * v - 1, 0];
}

function upload(gl: GL, target: number, data: ArrayBufferView): WebGLBuffer {
  const buffer = gl.createBuffer();
  gl.bindBuffer(target, buffer);
  gl.bufferData(target, data, gl.STATIC_DRAW);
  return buffer;
}

function triangles(lowLeft: number, columns: number, rows: number): number[] {
  const highLeft = lowLeft + rows * (COLUMNS + 1);
  return [lowLeft, lowLeft + columns, highLeft, highLeft, lowLeft + columns, highLeft + columns];
}

export function drawGrid(gl: GL, { isFlat }: Scene): void {
  const [count, first] = isFlat ? [6, 0] : [6 * CELLS, 6];
  gl.drawElements(gl.TRIANGLES, count, gl.UNSIGNED_SHORT, first * Uint16Array.BYTES_PER_ELEMENT);
}

/** Once for a context. */
export function bindCommonInputs(gl: GL): void {
  const cells = Array.from({ length: CELLS }, (_, cell) => triangles(cell + Math.floor(cell / COLUMNS), 1, 1));
  upload(gl, gl.ELEMENT_ARRAY_BUFFER, new Uint16Array([triangles(0, COLUMNS, ROWS), ...cells].flat()));

  const texels = Uint8Array.from({ length: 64 }, (_, at) => ((at ^ (at >> 3)) & 1 ? 230 : 70));
  gl.bindTexture(gl.TEXTURE_2D, gl.createTexture());
  gl.texImage2D(gl.TEXTURE_2D, 0, gl.LUMINANCE, 8, 8, 0, gl.LUMINANCE, gl.UNSIGNED_BYTE, texels);
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MAG_FILTER, gl.NEAREST);
  gl.generateMipmap(gl.TEXTURE_2D);
}

/** Once for a program, which is in use. Returns what undoes it. */
export function bindInputs(gl: GL, program: WebGLProgram, scene: Scene): () => void {
  const fed = scene.attributes.filter(({ type }) => /^(float|vec)/.test(type));
  const buffers = fed.map(({ name, location }) => {
    const value = attributeValue(name);
    const points = Array.from({ length: (COLUMNS + 1) * (ROWS + 1) }, (_, at) =>
      value((at % (COLUMNS + 1)) / COLUMNS, Math.floor(at / (COLUMNS + 1)) / ROWS),
    );
    const buffer = upload(gl, gl.ARRAY_BUFFER, new Float32Array(points.flat()));
    gl.vertexAttribPointer(location, 3, gl.FLOAT, false, 0, 0);
    gl.enableVertexAttribArray(location);
    return buffer;
  });
  if (scene.blocks.length > 0) {
    const zeros = new Uint8Array(Math.max(...scene.blocks.map((block) => block.bytes)));
    const buffer = upload(gl, gl.UNIFORM_BUFFER, zeros);
    gl.bindBufferBase(gl.UNIFORM_BUFFER, 0, buffer);
    buffers.push(buffer);
  }

  // Samplers of different types may not share a unit.
  const units = ['sampler2D'];
  for (const { type, mapped, size } of scene.uniforms) {
    const location = gl.getUniformLocation(program, mapped);
    if (type === 'mat4') gl.uniformMatrix4fv(location, false, new DOMMatrix().toFloat32Array());
    if (type === 'mat3') gl.uniformMatrix3fv(location, false, [1, 0, 0, 0, 1, 0, 0, 0, 1]);
    if (type.includes('sampler')) {
      if (!units.includes(type)) units.push(type);
      gl.uniform1iv(location, new Int32Array(size).fill(units.indexOf(type)));
    }
  }
  return () => {
    for (const { location } of fed) gl.disableVertexAttribArray(location);
    for (const buffer of buffers) gl.deleteBuffer(buffer);
  };
}

/** For each frame. `time` is also `iTime`, `uTime` and `u_time`, and so with the others. */
export function setUniforms(gl: GL, program: WebGLProgram, frame: Frame): void {
  const [width, height] = [gl.drawingBufferWidth, gl.drawingBufferHeight];
  const [x, y, startX, startY] = frame.pointer;
  const held = frame.isDragging ? 1 : -1;
  const values = new Map([
    ['time', [frame.seconds]],
    ['timedelta', [1 / 60]],
    ['framerate', [60]],
    ['frame', [frame.count]],
    ['resolution', [width, height, 1]],
    ['mouse', [x * width, y * height, held * startX * width, held * startY * height]],
  ]);
  for (const { name, type, mapped } of frame.scene.uniforms) {
    const value = values.get(name.toLowerCase().replace(/^[iu]_?/, ''));
    if (!value) continue;
    const [location, [a = 0, b = 0, c = 0, d = 0]] = [gl.getUniformLocation(program, mapped), value];
    if (type === 'int') gl.uniform1i(location, a);
    if (type === 'float') gl.uniform1f(location, a);
    if (type === 'vec2') gl.uniform2f(location, a, b);
    if (type === 'vec3') gl.uniform3f(location, a, b, c);
    if (type === 'vec4') gl.uniform4f(location, a, b, c, d);
  }
}
