#version 300 es
precision highp float;
precision highp int;
precision highp sampler2D;
precision highp sampler3D;
precision highp samplerCube;

#ifndef HW_PERFORMANCE
#define HW_PERFORMANCE 1
#endif

uniform vec3 iResolution;
uniform float iTime;
uniform float iTimeDelta;
uniform float iFrameRate;
uniform int iFrame;
uniform float iChannelTime[4];
uniform vec3 iChannelResolution[4];
uniform vec4 iMouse;
uniform vec4 iDate;
uniform float iSampleRate;

#ifndef SHADERTOY_CHANNEL0
#define SHADERTOY_CHANNEL0 sampler2D
#endif
uniform SHADERTOY_CHANNEL0 iChannel0;

#ifndef SHADERTOY_CHANNEL1
#define SHADERTOY_CHANNEL1 sampler2D
#endif
uniform SHADERTOY_CHANNEL1 iChannel1;

#ifndef SHADERTOY_CHANNEL2
#define SHADERTOY_CHANNEL2 sampler2D
#endif
uniform SHADERTOY_CHANNEL2 iChannel2;

#ifndef SHADERTOY_CHANNEL3
#define SHADERTOY_CHANNEL3 sampler2D
#endif
uniform SHADERTOY_CHANNEL3 iChannel3;

out vec4 shadertoy_color;

void mainImage(out vec4 color, in vec2 position);

void main() {
    mainImage(shadertoy_color, gl_FragCoord.xy);
}
