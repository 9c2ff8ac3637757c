import assert from 'node:assert/strict';
import { test } from 'node:test';
import { callGraph, check, checkHlsl, compile, explain, link, translate, tree } from 'subtend';

const VERTEX = `#version 300 es
  uniform Camera { float zoom; mat4 view; };
  in vec4 corner;
  out float depth;
  void main() { gl_Position = view * corner; gl_PointSize = depth = zoom; }`;
const FRAGMENT = `#version 300 es
  uniform struct Light { lowp vec4 color; mediump float falloff[2]; } lights[3];
  layout(location = 1) out lowp vec4 color;
  void main() { color = lights[2].color; }`;

const codes = (result) => result.diagnostics.map((diagnostic) => diagnostic.code);
const program = (target, options) =>
  link(compile(VERTEX, { stage: 'vertex', target }), compile(FRAGMENT, { stage: 'fragment', target }), options);

test('a location counts UTF-16 code units, and any kind of line break', () => {
  const source = '// größe 😀 \ud800\r\n\rvoid main() { /* é😀 */ gl_PointSize = (1 +\n 2); }';
  const { ok, log, diagnostics } = check(source, { stage: 'vertex', name: 'point.vert' });
  const [{ at, code, rendered }] = diagnostics;
  assert.deepEqual([ok, code], [false, 'type-mismatch']);
  assert.equal(source.slice(at.start, at.end), '(1 +\n 2)');
  assert.deepEqual([at.file, at.line, at.column, at.endLine, at.endColumn], ['point.vert', 3, 40, 4, 4]);
  assert.match(log, /^ERROR: 0:3: expected `float`, found `int`/);
  assert.match(rendered, /^error\[type-mismatch\].*\n --> point\.vert:3:/);
});

test('colour is only on request, and a byte order mark is named', () => {
  const rendered = (options) => check('\ufeffvoid main() {}', { stage: 'vertex', ...options }).diagnostics[0].rendered;
  assert.match(rendered({}), /byte order mark/);
  assert.deepEqual(
    [{}, { color: true }].map((options) => rendered(options).includes('\x1b[')),
    [false, true],
  );
});

test('only `check` has the warnings for authors by default', () => {
  const source = 'void main() { float size; gl_PointSize = size; gl_Position = vec4(0); }';
  assert.deepEqual(
    check(source, { stage: 'vertex' }).diagnostics.map((it) => it.severity),
    ['warning'],
  );
  assert.deepEqual(codes(compile(source, { stage: 'vertex' })), []);
});

test('the options decide the verdict', () => {
  const verdict = (source, options) => check(source, { stage: 'fragment', ...options }).ok;
  const derivatives = '#extension GL_OES_standard_derivatives : require\nvoid main() {}';
  assert.ok(verdict(derivatives) && verdict(derivatives, { extensions: ['OES_standard_derivatives'] }));
  assert.ok(!verdict(derivatives, { extensions: [] }) && !verdict(FRAGMENT, { spec: 'webgl1' }));
  assert.ok(!verdict(FRAGMENT, { limits: { MaxDrawBuffers: 1 } }));
  assert.ok(verdict('void main() { int a[N]; lowp float b = B; }', { defines: { N: 2, B: '1.0' } }));
  assert.ok(verdict('void main() { f(); }', { preludes: [{ name: 'common', text: 'void f() {}' }] }));
  assert.ok(verdict('void mainImage(out vec4 c, vec2 p) { c = iMouse; }', { shadertoy: true }));
  assert.ok(verdict('int a__b; void main() {}'));
  assert.ok(!verdict('int a__b; void main() {}', { refuseDoubleUnderscores: true }));
});

test('a program answers the GL API', () => {
  const linked = program('essl', { attributeLocations: { corner: 3 }, feedback: { varyings: ['depth'] } });
  assert.equal(linked.attributeLocation('corner'), 3);
  assert.equal(linked.uniformLocation('lights[2].falloff[1]').mapped, '_ulights[2]._ufalloff[1]');
  assert.equal(linked.interface.uniforms[linked.uniformIndex('view')].member.matrixStride, 16);
  assert.deepEqual(
    [linked.blockIndex('Camera'), linked.outputLocation('color'), linked.outputBlendIndex('color')],
    [0, 1, 0],
  );
  assert.deepEqual([linked.uniformLocation('view'), linked.attributeLocation('')], [null, null]);
  assert.equal(linked.feedback[0].mapped, '_udepth');
  assert.equal(compile(VERTEX, { stage: 'vertex' }).interface.blocks[0].bytes, 80);
  assert.equal(program(undefined).vertex, undefined);
});

test('bytecode is bytes of its own, with a listing on request', () => {
  const { vertex, geometry } = program('dxbc', { listing: true });
  assert.equal(Buffer.from(vertex.bytecode.subarray(0, 4)).toString(), 'DXBC');
  assert.equal(vertex.bytecode.buffer.byteLength, vertex.bytecode.length);
  assert.match(geometry.listing, /gs_5_0/);
  assert.deepEqual(structuredClone(program('dxbc')).vertex.bytecode, vertex.bytecode);
});

test('a link fails with its own errors, or with those of its shaders', () => {
  const vertex = compile('void main() {}', { stage: 'vertex' });
  const fragment = compile('varying lowp vec4 c; void main() { gl_FragColor = c; }', { stage: 'fragment' });
  assert.equal(link(vertex, fragment).diagnostics[0].at.file, '<fragment>');
  assert.deepEqual(codes(link(fragment, vertex)), ['stages-differ']);
  const broken = compile('void main() { x; }', { stage: 'fragment' });
  assert.deepEqual(link(vertex, broken), { ok: false, log: broken.log, diagnostics: broken.diagnostics });
});

test('`include` gives files, may call subtend, and may throw', () => {
  const source = '#include <size>\nvoid main() { gl_PointSize = SIZE; }';
  const compiled = (include) => translate(source, { stage: 'vertex', name: 'a.vert', target: 'essl', include });
  const found = compiled((path, context) => {
    assert.deepEqual([path, context], ['size', { angled: true, includers: ['a.vert'] }]);
    assert.ok(check('void main() {}', { stage: 'vertex' }).ok);
    return '#define SIZE 4.0 // größe';
  });
  assert.match(found.code, /gl_PointSize = 4\.0/);
  assert.equal(compiled(() => ({ name: 'size.glsl', text: '#error' })).diagnostics[0].at.file, 'size.glsl');
  assert.match(compiled(() => undefined).log, /no such file/);

  const earlier = program('essl');
  assert.throws(() => compiled(() => assert.fail('unreadable')), /unreadable/);
  assert.throws(() => compiled(async () => ''), /what `include` returns .* but is Promise/);
  assert.equal(earlier.outputLocation('color'), 1);
});

test('`loopLimit` gives all loops one budget', () => {
  const source = `#version 300 es
    void spin() { do gl_PointSize++; while (gl_PointSize > 0.0); }
    void main() { while (gl_VertexID > 0) spin(); }`;
  const { code } = translate(source, { stage: 'vertex', target: 'essl', loopLimit: 77 });
  assert.match(code, /^highp int _uiterations_left = 77;/m);
  assert.equal(code.match(/if \(--_uiterations_left < 0\) \{\s*break;/g).length, 2);
});

test('the call graph and the tree are there despite too deep a chain', () => {
  const source = 'void c() {} void b() { c(); c(); } void idle() {} void main() { b(); b(); c(); }';
  const options = { stage: 'vertex', limits: { MaxCallStackDepth: 2 } };
  const { graph, ...verdict } = callGraph(source, options);
  assert.deepEqual(codes(verdict), ['calls-too-deep']);
  assert.deepEqual(
    graph.chain.map((at) => graph.functions[at]).map((it) => [it.name, it.copies]),
    [
      ['main', 1],
      ['b', 2],
      ['c', 5],
    ],
  );
  assert.equal(graph.functions.find((it) => it.name === 'idle').used, false);
  assert.match(tree(source, options).text, /idle/);
  assert.ok(callGraph('void f() { f(); } void main() { f(); }', { stage: 'vertex' }).graph.recursive);
  assert.equal(callGraph('void', { stage: 'vertex' }).graph, undefined);
});

test('HLSL is checked for a profile', () => {
  const source = 'RWTexture2D<float> image; [numthreads(N, 1, 1)] void clear() { image[uint2(0, 0)] = 0; }';
  const { entryPoints, resources } = checkHlsl(source, { profile: 'cs_6_0', entry: 'clear', defines: { N: 8 } });
  assert.deepEqual([entryPoints[0].threads, resources[0].class], [[8, 1, 1], 'u']);
  assert.deepEqual(codes(checkHlsl('void main() {}', { profile: 'cs_6_0' })), ['missing-attribute']);
});

test('a wrong call is a TypeError that names the fault', () => {
  const stage = 'vertex';
  const shader = compile('void main() {}', { stage });
  const calls = [
    [() => check(Buffer.from(''), { stage }), /the source must be a string, but is Uint8Array/],
    [() => check(''), /the options must be an object, but is undefined/],
    [() => compile('', 'vertex'), /the options must be an object, but is string/],
    [() => check('', {}), /`stage` is needed/],
    [() => check('', { stage: 'pixel' }), /unknown stage `pixel`; the choices are vertex, fragment/],
    [() => check('', { stage, extension: [] }), /option `extension`: unknown field/],
    [() => check('', { stage, extensions: new Set() }), /`extensions` must be plain data, but is Set/],
    [() => check('', { stage, limits: { MaxNesting: 1.5 } }), /option `limits.MaxNesting`/],
    [() => check('', { stage, limits: { MaxNesting: -1 } }), /out of range/],
    [() => check('', { stage, include: {} }), /`include` must be a function/],
    [() => translate('', { stage }), /`target` is needed/],
    [() => explain('', { stage, target: 'spirv' }), /unknown target `spirv`/],
    [() => link(shader, 'void main() {}'), /the fragment shader must be a result of `compile`/],
    [() => link({ ...shader }, shader), /the vertex shader must be a result of `compile`/],
    [() => link(shader, shader, { attributeLocations: { a: -1 } }), /option `attributeLocations/],
    [() => program('essl').uniformLocation(0), /the name must be a string/],
    [() => checkHlsl('', { profile: 'ps_3_0' }), /unknown profile `ps_3_0`/],
  ];
  for (const [call, message] of calls) assert.throws(call, { name: 'TypeError', message });
});
