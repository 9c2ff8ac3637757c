import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { buildSync } from 'esbuild';
import { launch } from './browser.js';

const browser = await launch();
after(() => browser.close());

const bundle = (contents) =>
  buildSync({ stdin: { contents, resolveDir: '.' }, bundle: true, write: false }).outputFiles[0].text;

/** Runs in the page. */
function addHelpers() {
  globalThis.build = (gl, sources, prepare) => {
    const program = gl.createProgram();
    for (const [index, type] of [gl.VERTEX_SHADER, gl.FRAGMENT_SHADER].entries()) {
      const shader = gl.createShader(type);
      gl.shaderSource(shader, sources[index]);
      gl.compileShader(shader);
      gl.attachShader(program, shader);
      gl.deleteShader(shader);
    }
    prepare?.(program);
    gl.linkProgram(program);
    return program;
  };
  globalThis.drawPoint = (gl) => {
    const pixel = new Uint8Array(4);
    gl.drawArrays(gl.POINTS, 0, 1);
    gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, pixel);
    return [...pixel];
  };
}

async function open(script = { path: 'dist/subtend-webgl.js' }) {
  const page = await browser.newPage();
  await page.addScriptTag(script);
  await page.evaluate(addHelpers);
  return page;
}

test('a program is drawn under the names of the page, even the longest', async () => {
  const seen = await (await open()).evaluate(() => {
    const gl = new OffscreenCanvas(1, 1).getContext('webgl');
    const name = 'n'.repeat(256 - '[1]'.length);
    const sources = [
      'attribute vec4 corner; void main() { gl_Position = corner; gl_PointSize = 1.0; }',
      `uniform lowp vec4 ${name}[2]; void main() { gl_FragColor = ${name}[1]; }`,
    ];
    const program = build(gl, sources, (program) => gl.bindAttribLocation(program, 3, 'corner'));
    gl.useProgram(program);
    gl.uniform4f(gl.getUniformLocation(program, `${name}[1]`), 0, 1, 0, 1);
    const [vertex] = gl.getAttachedShaders(program);
    const uniform = gl.getActiveUniform(program, 0);
    return {
      pixel: drawPoint(gl),
      location: gl.getAttribLocation(program, 'corner'),
      uniform: [uniform.name === `${name}[0]`, uniform.size, uniform instanceof WebGLActiveInfo],
      keepsSource: gl.getShaderSource(vertex) === sources[0],
      isTranslated: gl.getExtension('WEBGL_debug_shaders').getTranslatedShaderSource(vertex).includes(' _ucorner'),
      error: gl.getError(),
    };
  });
  const uniform = [true, 2, true];
  assert.deepEqual(seen, {
    pixel: [0, 255, 0, 255],
    location: 3,
    uniform,
    keepsSource: true,
    isTranslated: true,
    error: 0,
  });
});

test('an error is in the log and on the console, and the program cannot be used', async () => {
  const page = await open();
  const printed = page.waitForEvent('console', (message) => message.type() === 'error');
  const seen = await page.evaluate(() => {
    const gl = new OffscreenCanvas(1, 1).getContext('webgl');
    const program = build(gl, ['void main() { gl_PointSize = 1; }', 'void main() {}']);
    const [vertex] = gl.getAttachedShaders(program);
    gl.useProgram(program);
    const statuses = [
      gl.getShaderParameter(vertex, gl.COMPILE_STATUS),
      gl.getProgramParameter(program, gl.LINK_STATUS),
    ];
    return { log: gl.getShaderInfoLog(vertex), outcomes: [...statuses, gl.getError() === gl.INVALID_OPERATION] };
  });
  assert.match(seen.log, /^ERROR: 0:1: expected `float`, found `int`/);
  assert.deepEqual(seen.outcomes, [false, false, true]);
  assert.match((await printed).text(), /1 \| void main\(\) \{ gl_PointSize = 1; \}/);
});

test('blocks and transform feedback work, and a link that the browser refuses changes nothing', async () => {
  const seen = await (await open()).evaluate(() => {
    const gl = new OffscreenCanvas(1, 1).getContext('webgl2');
    const vertex = `#version 300 es
      uniform Unused { vec4 nothing; }; uniform Input { float first, second; };
      out float sum, product;
      void main() { sum = first + second; product = first * second; }`;
    const capture = (program, name) => gl.transformFeedbackVaryings(program, [name], gl.SEPARATE_ATTRIBS);
    const program = build(gl, [vertex, '#version 300 es\nvoid main() {}'], (program) => capture(program, 'sum'));
    gl.useProgram(program);
    gl.uniformBlockBinding(program, gl.getUniformBlockIndex(program, 'Input'), 2);
    for (const [target, index] of [
      [gl.UNIFORM_BUFFER, 0],
      [gl.UNIFORM_BUFFER, 2],
      [gl.TRANSFORM_FEEDBACK_BUFFER, 0],
    ]) {
      gl.bindBufferBase(target, index, gl.createBuffer());
      gl.bufferData(target, new Float32Array([index, 5, 0, 0]), gl.STATIC_DRAW);
    }
    gl.enable(gl.RASTERIZER_DISCARD);
    gl.beginTransformFeedback(gl.POINTS);
    gl.drawArrays(gl.POINTS, 0, 1);
    capture(program, 'product');
    gl.linkProgram(program);
    const errors = [gl.getError() === gl.INVALID_OPERATION, gl.getError()];
    gl.endTransformFeedback();
    const captured = new Float32Array(1);
    gl.getBufferSubData(gl.TRANSFORM_FEEDBACK_BUFFER, 0, captured);
    const offsets = gl.getActiveUniforms(program, gl.getUniformIndices(program, ['second']), gl.UNIFORM_OFFSET);
    return { sum: captured[0], errors, offsets, varying: gl.getTransformFeedbackVarying(program, 0).name };
  });
  assert.deepEqual(seen, { sum: 7, errors: [true, 0], offsets: [4], varying: 'sum' });
});

test('`install` takes options, happens once, and can be undone', async () => {
  const page = await open({
    content: bundle("import { install } from 'subtend/webgl'; globalThis.install = install;"),
  });
  const seen = await page.evaluate(() => {
    const [codes, before] = [[], WebGLRenderingContext.prototype.compileShader];
    const uninstall = install({ lint: true, report: (found) => codes.push(...found.map((it) => it.severity)) });
    install()();
    const sources = ['void main() { vec4 unset; gl_Position = unset; }', 'void main() { gl_FragColor = vec4(0); }'];
    build(new OffscreenCanvas(1, 1).getContext('webgl'), sources);
    uninstall();
    return { codes, isRestored: WebGLRenderingContext.prototype.compileShader === before };
  });
  assert.deepEqual(seen, { codes: ['warning'], isRestored: true });
});

test('a restored context starts without its extensions', async () => {
  const statuses = await (await open()).evaluate(async () => {
    const gl = document.createElement('canvas').getContext('webgl');
    const sources = ['void main() {}', '#extension GL_OES_standard_derivatives : require\nvoid main() {}'];
    const compiles = () => gl.getShaderParameter(gl.getAttachedShaders(build(gl, sources))[1], gl.COMPILE_STATUS);
    const event = (type) =>
      new Promise((resolve) => gl.canvas.addEventListener(type, (it) => resolve(it.preventDefault())));
    const loser = gl.getExtension('WEBGL_lose_context');
    const statuses = [compiles()];
    gl.getExtension('OES_standard_derivatives');
    statuses.push(compiles());
    loser.loseContext();
    await event('webglcontextlost');
    setTimeout(() => loser.restoreContext());
    await event('webglcontextrestored');
    return [...statuses, compiles()];
  });
  assert.deepEqual(statuses, [false, true, false]);
});

test("the deepest accepted input fits a worker's stack, which is smaller", async () => {
  const script = bundle("import { reachTheDepths } from './test/nests.js'; postMessage(reachTheDepths());");
  const { calls } = await (await browser.newPage()).evaluate((script) => {
    const worker = new Worker(URL.createObjectURL(new Blob([script])));
    return new Promise((resolve, reject) => {
      worker.onmessage = (event) => resolve(event.data);
      worker.onerror = (event) => reject(new Error(event.message));
    });
  }, script);
  assert.equal(calls, 254);
});
