#pragma once

// The scenes of bench/scenes/ as GLSL.
namespace peer {

inline constexpr const char* kScreenVertex = R"(#version 330
void main() { gl_Position = vec4(gl_VertexID == 1 ? 3 : -1, gl_VertexID == 2 ? 3 : -1, 0, 1); })";

inline constexpr const char* kTunnel = R"(#version 330
uniform sampler2D tex; uniform vec2 size; uniform float t; out vec4 color;
void main() {
  vec2 p = (gl_FragCoord.xy - size / 2) / size.y;
  float z = 0.5 / max(length(p), 1 / size.y);
  vec2 uv = vec2(4 * (atan(p.x, -p.y) / 6.2831853 + t / 4), z + 2 * t);
  color = vec4(textureLod(tex, uv, 0).rgb * (1 - clamp((z - 1) / 7, 0, 1)), 1);
})";

inline constexpr const char* kRaycast = R"(#version 330
uniform sampler2D tex; uniform vec2 size; uniform float t; out vec4 color;
bool wall(ivec2 c) { return c.x <= 0 || c.y <= 0 || c.x >= 23 || c.y >= 23 || (c.x % 5 == 0 && c.y % 5 == 0); }
void main() {
  vec2 eye = vec2(12.3, 12.6), dir = vec2(sin(t * 6.2831853), -cos(t * 6.2831853));
  vec2 ray = dir + vec2(-dir.y, dir.x) * (gl_FragCoord.x - size.x / 2) / size.y;
  vec2 pitch = abs(1 / ray), next = (sign(ray) * (0.5 - fract(eye)) + 0.5) * pitch;
  ivec2 cell = ivec2(eye); float d = 0; bool acrossX = false;
  for (int i = 0; i < 64 && !wall(cell); ++i) {
    acrossX = next.x < next.y;
    if (acrossX) { d = next.x; next.x += pitch.x; cell.x += int(sign(ray.x)); }
    else { d = next.y; next.y += pitch.y; cell.y += int(sign(ray.y)); }
  }
  float y = (gl_FragCoord.y - size.y / 2) / size.y, floorD = 0.5 / abs(y);
  vec2 hit = eye + ray * min(d, floorD);
  vec2 uv = floorD < d ? hit : vec2(acrossX ? hit.y * sign(ray.x) : -hit.x * sign(ray.y), y * d + 0.5);
  float light = (floorD >= d && acrossX ? 0.5 : 1) * (1 - clamp(min(d, floorD) / 16, 0, 1));
  color = vec4(textureLod(tex, uv, 0).rgb * light, 1);
})";

inline constexpr const char* kMeshVertex = R"(#version 330
layout(location = 0) in vec3 p; layout(location = 1) in vec3 n; layout(location = 2) in vec2 uv;
uniform mat4 mvp; uniform mat3 turn; out vec3 N, toEye; out vec2 UV;
void main() { gl_Position = mvp * vec4(p, 1); N = turn * n; toEye = vec3(0, 0, 2.2) - turn * p; UV = uv; })";

inline constexpr const char* kMeshFragment = R"(
uniform sampler2D tex; in vec3 N, toEye; in vec2 UV; out vec4 color;
void main() {
  vec3 n = normalize(N), l = normalize(vec3(1, 1, 1)), h = normalize(l + normalize(toEye));
  float shine = dot(n, l) > 0 ? 0.8 * 0.5 * pow(max(dot(n, h), 0), 32) : 0;
  color = vec4(BASE * (0.2 + 0.8 * max(dot(n, l), 0)) + shine, 1);
})";

}  // namespace peer
