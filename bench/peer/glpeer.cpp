// The benchmark scenes through OpenGL on the CPU (Mesa llvmpipe): a speed peer and a second
// opinion.
//
//   glpeer tunnel|raycaster|mesh WIDTH HEIGHT FRAMES TEXTURE [MODEL] > frames.rgba
//
// TEXTURE "-" gives a white mesh. The seconds of drawing a frame, less start-up, go to stderr.
#define GL_GLEXT_PROTOTYPES
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <GL/gl.h>
#include <GL/glext.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>
#include <stb_image.h>

#include <assimp/Importer.hpp>
#include <chrono>
#include <cstdio>
#include <glm/gtc/matrix_transform.hpp>
#include <glm/gtc/type_ptr.hpp>
#include <stdexcept>
#include <string>
#include <vector>

#include "shaders.hpp"

namespace peer {
namespace {

void require(bool holds, const std::string& fault) {
  if (!holds) throw std::runtime_error(fault);
}

void open_target(int width, int height) {
  EGLDisplay display =
      eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, EGL_DEFAULT_DISPLAY, nullptr);
  eglInitialize(display, nullptr, nullptr);
  eglBindAPI(EGL_OPENGL_API);
  const EGLint version[] = {EGL_CONTEXT_MAJOR_VERSION, 3, EGL_CONTEXT_MINOR_VERSION, 3, EGL_NONE};
  EGLContext context = eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, version);
  require(eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context), "no OpenGL context");

  GLuint name = 0;
  glGenFramebuffers(1, &name);
  glBindFramebuffer(GL_FRAMEBUFFER, name);
  for (const auto& [format, attachment] :
       {std::pair{GL_RGBA8, GL_COLOR_ATTACHMENT0}, {GL_DEPTH_COMPONENT32F, GL_DEPTH_ATTACHMENT}}) {
    glGenRenderbuffers(1, &name);
    glBindRenderbuffer(GL_RENDERBUFFER, name);
    glRenderbufferStorage(GL_RENDERBUFFER, format, width, height);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, name);
  }
  glViewport(0, 0, width, height);
  glGenVertexArrays(1, &name);
  glBindVertexArray(name);
}

void upload_texture(const std::string& path, GLint filter) {
  int width = 0;
  int height = 0;
  unsigned char* texels = stbi_load(path.c_str(), &width, &height, nullptr, 4);
  require(texels != nullptr, "cannot read " + path);
  GLuint texture = 0;
  glGenTextures(1, &texture);
  glBindTexture(GL_TEXTURE_2D, texture);
  glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, width, height, 0, GL_RGBA, GL_UNSIGNED_BYTE, texels);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, filter);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, filter);
  stbi_image_free(texels);
}

GLuint use_program(const char* vertex, const char* fragment) {
  const GLuint program = glCreateProgram();
  for (const auto& [kind, text] :
       {std::pair{GL_VERTEX_SHADER, vertex}, {GL_FRAGMENT_SHADER, fragment}}) {
    const GLuint shader = glCreateShader(kind);
    glShaderSource(shader, 1, &text, nullptr);
    glCompileShader(shader);
    glAttachShader(program, shader);
  }
  glLinkProgram(program);
  GLint linked = 0;
  glGetProgramiv(program, GL_LINK_STATUS, &linked);
  require(linked != 0, "a shader failed");
  glUseProgram(program);
  return program;
}

template <class T>
void upload(GLenum target, const std::vector<T>& values) {
  GLuint buffer = 0;
  glGenBuffers(1, &buffer);
  glBindBuffer(target, buffer);
  glBufferData(target, values.size() * sizeof(T), values.data(), GL_STATIC_DRAW);
}

/// Uploads the model scaled into the unit sphere, and returns its index count.
int upload_model(const std::string& path) {
  Assimp::Importer importer;
  const aiScene* scene =
      importer.ReadFile(path, aiProcess_Triangulate | aiProcess_JoinIdenticalVertices |
                                  aiProcess_GenSmoothNormals | aiProcess_PreTransformVertices);
  require(scene != nullptr, importer.GetErrorString());
  std::vector<glm::vec3> attributes[3];
  auto& [positions, normals, uvs] = attributes;
  std::vector<unsigned> indices;
  glm::vec3 low(1e30F);
  glm::vec3 high(-1e30F);
  for (unsigned m = 0; m < scene->mNumMeshes; ++m) {
    const aiMesh& mesh = *scene->mMeshes[m];
    for (unsigned f = 0; f < mesh.mNumFaces; ++f) {
      for (unsigned k = 0; k < 3 && mesh.mFaces[f].mNumIndices == 3; ++k) {
        indices.push_back(positions.size() + mesh.mFaces[f].mIndices[k]);
      }
    }
    for (unsigned i = 0; i < mesh.mNumVertices; ++i) {
      const aiVector3D uv = mesh.HasTextureCoords(0) ? mesh.mTextureCoords[0][i] : aiVector3D();
      positions.push_back(glm::make_vec3(&mesh.mVertices[i].x));
      normals.push_back(glm::make_vec3(&mesh.mNormals[i].x));
      uvs.emplace_back(uv.x, 1 - uv.y, 0);
      low = glm::min(low, positions.back());
      high = glm::max(high, positions.back());
    }
  }
  for (glm::vec3& p : positions) p = (p - (low + high) / 2.0F) / (glm::length(high - low) / 2);
  for (GLuint a = 0; a < 3; ++a) {
    upload(GL_ARRAY_BUFFER, attributes[a]);
    glEnableVertexAttribArray(a);
    glVertexAttribPointer(a, a == 2 ? 2 : 3, GL_FLOAT, GL_FALSE, sizeof(glm::vec3), nullptr);
  }
  upload(GL_ELEMENT_ARRAY_BUFFER, indices);
  return static_cast<int>(indices.size());
}

void draw_model(GLuint program, int indices, float aspect, float t) {
  const glm::mat4 one(1);
  const glm::mat4 turn = glm::rotate(one, glm::radians(360 * t), glm::vec3(0, 1, 0));
  const glm::mat4 mvp = glm::scale(one, glm::vec3(1, -1, 1)) *
                        glm::perspective(glm::radians(45.0F), aspect, 0.1F, 10.0F) *
                        glm::translate(one, glm::vec3(0, 0, -2.2F)) * turn;
  glUniformMatrix4fv(glGetUniformLocation(program, "mvp"), 1, GL_FALSE, glm::value_ptr(mvp));
  glUniformMatrix3fv(glGetUniformLocation(program, "turn"), 1, GL_FALSE,
                     glm::value_ptr(glm::mat3(turn)));
  glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
  glDrawElements(GL_TRIANGLES, indices, GL_UNSIGNED_INT, nullptr);
}

void run(const std::vector<std::string>& arguments) {
  const std::string& kind = arguments.at(1);
  const int width = std::stoi(arguments.at(2));
  const int height = std::stoi(arguments.at(3));
  const int frames = std::stoi(arguments.at(4));
  const bool textured = arguments.at(5) != "-";
  const bool mesh = kind == "mesh";

  open_target(width, height);
  if (textured) upload_texture(arguments[5], kind == "raycaster" ? GL_NEAREST : GL_LINEAR);
  const int indices = mesh ? upload_model(arguments.at(6)) : 0;
  const std::string mesh_fragment = std::string("#version 330\n#define BASE ") +
                                    (textured ? "textureLod(tex, UV, 0).rgb" : "vec3(1)") +
                                    kMeshFragment;
  const GLuint program = mesh ? use_program(kMeshVertex, mesh_fragment.c_str())
                              : use_program(kScreenVertex, kind == "tunnel" ? kTunnel : kRaycast);
  glUniform2f(glGetUniformLocation(program, "size"), width, height);
  if (mesh) {
    glEnable(GL_DEPTH_TEST);
    glEnable(GL_CULL_FACE);
    glFrontFace(GL_CW);
    glClearColor(0x20 / 255.0F, 0x20 / 255.0F, 0x30 / 255.0F, 1);
  }

  std::vector<unsigned char> pixels(std::size_t{4} * width * height);
  std::chrono::duration<double> drawing{};
  for (int frame = -1; frame < frames; ++frame) {  // Frame -1 compiles the shaders.
    const auto start = std::chrono::steady_clock::now();
    const float t = static_cast<float>(frame) / static_cast<float>(frames);
    if (mesh) {
      draw_model(program, indices, static_cast<float>(width) / static_cast<float>(height), t);
    } else {
      glUniform1f(glGetUniformLocation(program, "t"), t);
      glDrawArrays(GL_TRIANGLES, 0, 3);
    }
    glFinish();
    if (frame < 0) continue;
    drawing += std::chrono::steady_clock::now() - start;
    glReadPixels(0, 0, width, height, GL_RGBA, GL_UNSIGNED_BYTE, pixels.data());
    std::fwrite(pixels.data(), 1, pixels.size(), stdout);
  }
  std::fprintf(stderr, "%.6f\n", drawing.count() / frames);
}

}  // namespace
}  // namespace peer

int main(int argc, char** argv) try {
  peer::run({argv, argv + argc});
} catch (const std::exception& failure) {
  std::fprintf(stderr, "glpeer: %s\n", failure.what());
  return 1;
}
