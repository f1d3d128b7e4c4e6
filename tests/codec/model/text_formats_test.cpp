#include "codec/model/model_folder.hpp"
#include "support/catch.hpp"

namespace mode13::test {
namespace {

const std::string kObjVertices = "v 0 0 0\nv 1 0 0\nv 0 1 0\n";
const std::string kMappedObj = kObjVertices + "vt 0.25 0.25\nf 1/1 2/1 3/1\n";

const Material& first_material(const Model& model) {
  return model.materials[model.meshes[0].material];
}

TEST_CASE("OBJ is read however it is laid out", "[model]") {
  const std::string text = GENERATE(
      as<std::string>{}, kObjVertices + "f 1 2 3", "\xef\xbb\xbf" + kObjVertices + "f -3 -2 -1\n",
      "v 0 0 0\r\n  v\t1.0 +0 -0\r\n\r\n\tv 0 1e0 .0 1\r\nf 1 2 3 # a face\r\n",
      "v 0 0 0\rv 1 0 0\rv 0 1 0\rf 1 \\\r 2 3\r", "f 1 2 3.0\n" + kObjVertices,
      kObjVertices + "v 9 9 9\no thing\ng a b\nl 1 4\np 4\nf 1// 2/7/ 3//7\n");
  ModelFolder folder;
  const Model model = folder.load("A b.OBJ", text);
  CHECK(same_points(corners_of(model), kUnitTriangle));
  CHECK(model.meshes[0].positions.size() == 3);
  CHECK(folder.warnings().empty());
}

TEST_CASE("OBJ corners, colours and smoothing groups", "[model]") {
  ModelFolder folder;
  const Mesh mesh = folder
                        .load("a.obj", kObjVertices +
                                           "vt 0 0\nvt 1 0.25\nvn 0 0 1\n"
                                           "s 2\nf 1/1/1 2/1/1 3/1/1\ns off\nf 1/2 3/1/1 2/1/1\n")
                        .meshes[0];
  CHECK(mesh.positions.size() == 4);
  CHECK(mesh.uvs[mesh.triangles[1][0]] == glm::vec2(1, 0.75));
  CHECK(mesh.normals[mesh.triangles[1][0]] == glm::vec3(0));
  CHECK(mesh.smoothing_groups == std::vector<std::uint32_t>{2, 0});
  CHECK(folder.load("a.obj", kObjVertices + "s off\nf 1 2 3").meshes[0].smoothing_groups.empty());
  for (const std::string color : {"1 0.2 0", "255 51 0"}) {
    const Model model = folder.load("a.obj", "v 0 0 0 " + color + "\nv 1 0 0\nv 0 1 0\nf 1 2 3");
    CHECK(model.meshes[0].colors == std::vector{pack(rgb(0xff3300)), pack(kWhite), pack(kWhite)});
  }
  const Model ell =
      folder.load("a.obj", "v 2 0 0\nv 2 1 0\nv 1 1 0\nv 1 2 0\nv 0 2 0\nv 0 0 0\nf 1 2 3 4 5 6\n");
  const std::vector<glm::vec3> at = corners_of(ell);
  for (int i = 0; i < 12; i += 3) CHECK(glm::cross(at[i + 1] - at[i], at[i + 2] - at[i]).z > 0);
}

TEST_CASE("a broken OBJ is an error that names the line", "[model]") {
  ModelFolder folder;
  const auto error = [&](const std::string& end) {
    return folder.error("a.obj", kObjVertices + end);
  };
  CHECK(contains(error("f 1 2 4\n"), "a.obj:4:7: error: vertex index 4 is out of range"));
  CHECK(contains(error("f 0 1 2\n"), "numbered from 1"));
  CHECK(contains(error("f 1 2 -4\n"), "index -4"));
  CHECK(contains(error("vt 0 0\nf 1/2 2/1 3/1\n"), "texture coordinate index 2"));
  CHECK(contains(error("f 1 2 99999999999999999999\n"), "expected a whole number"));
  for (const std::string number : {"nan", "inf", "1e39", "1e999", "-1.#IND", "x"}) {
    CHECK(contains(error("v 0 " + number + " 0\nf 1 2 3\n"), "a.obj:4:5: error: expected a"));
  }
  CHECK(contains(error("v\u00a00 0 0\nf 1 2 3\n"), "no-break space"));
  CHECK(contains(error("v 0,5 0 0\n"), "decimal point"));
  for (const char* end : {"", "v 1 2", "f 1 2", "vt 0 0\nf 1/1 2/1 3"}) {
    CHECK(contains(error(end), "cut short"));
  }
  std::string unused;
  for (int i = 0; i < 100; ++i) unused += "v 1 1 1\n";
  CHECK(contains(error(unused + "f 1 2 3"), "cut short"));
  CHECK(error(unused + "f 1 2 3\n") == "no error");
  CHECK(contains(folder.error("a.obj", std::string("\xff\xfev\0", 4)), "UTF-16"));
  CHECK(contains(folder.error("a.obj", ""), "is empty"));
  CHECK(contains(folder.error("a.fbx", "x"), "must end in .3ds"));
}

TEST_CASE("MTL colours, opacity and highlights", "[model]") {
  ModelFolder folder;
  const auto material = [&](const std::string& lines) {
    folder.write("a.mtl", "\xef\xbb\xbfnewmtl Material #2\r\n" + lines);
    return first_material(folder.load("a.obj", "mtllib a.mtl\nusemtl Material #2\n" + kMappedObj));
  };
  CHECK(material("Kd 0.5").color == rgb(0x808080));
  CHECK(material("Kd 1 0 0 # red\r\nTr 1").color == rgb(0xff0000));
  CHECK(material("Tr 0.2").color.a == 204);
  CHECK(material("d 0.2\nTr 0.2").color.a == 51);
  CHECK(material("d 0.2").alpha == AlphaMode::kBlend);
  CHECK(material("Ks 0.5 0.5 0.5\nNs 90").specular == 0.5F);
  CHECK(material("Ks 1 1 1\nNs 0").specular == 0);
  CHECK(material("Ks 1 1 1\nNs 9\nillum 1").specular == 0);
  CHECK(folder.warnings().empty());
  CHECK(contains(error_of([&] { material("Kd nan"); }), "a.mtl:2:4"));
}

TEST_CASE("a texture is found however its name is written", "[model]") {
  const std::string name = GENERATE(
      "maps/my wall.png", "maps\\my wall.png", ".\\MAPS\\My Wall.PNG", "\"maps/my wall.png\"",
      "-s 1 1 -o 0 0 0 -clamp on -bm 2 maps/my wall.png", "maps/my wall.png # the wall",
      "C:\\Users\\me\\caf\xc3\xa9.png", "caf\xe9.png", "/elsewhere/stone.png");
  ModelFolder folder;
  const Image picture = folder.write_picture("maps/my wall.png", 1);
  folder.write_picture("caf\xc3\xa9.png", 1);
  folder.write_picture("Textures/stone.png", 1);
  folder.write("my lib.mtl", "newmtl the wall\nKd 0 0 0\nmap_Kd " + name + "\n");
  const Model model =
      folder.load("a.obj", "mtllib My Lib.MTL\nusemtl The Wall # it\n" + kMappedObj);
  REQUIRE(folder.warnings().empty());
  CHECK(*first_material(model).texture == picture);
  CHECK(first_material(model).color == kWhite);
}

TEST_CASE("MTL maps are shared, scaled and masked", "[model]") {
  ModelFolder folder;
  folder.write_picture("b.png", 1);
  folder.write("mask.png", png_bytes(Image({1, 1}, pack(rgb(0x404040)))));
  folder.write("a.mtl", "newmtl a\nmap_Kd -s 2 2 b.png\nnewmtl b\nmap_Kd ./b.png\n");
  folder.write("c.mtl", "newmtl c\nmap_Kd b.png\nmap_d mask.png\n");
  const Model model = folder.load("a.obj", "mtllib a.mtl c.mtl\nusemtl a\n" + kMappedObj +
                                               "usemtl b\nf 1 2 3\nusemtl c\nf 1 2 3\n");
  CHECK(model.meshes[0].uvs[0] == glm::vec2(0.5, 0.5));
  CHECK(model.materials[1].texture == model.materials[2].texture);
  CHECK(unpack(model.materials[3].texture->at(3, 1)).a == 0x40);
}

TEST_CASE("what is missing is named in a warning, and watched", "[model]") {
  ModelFolder folder;
  folder.load("a.obj", "mtllib gone.mtl\nusemtl a\n" + kMappedObj);
  CHECK(
      contains(folder.warnings(), "a.obj:1:8: warning: the material file \"gone.mtl\" is missing"));
  CHECK(std::ranges::count(folder.inputs.paths(), folder / "gone.mtl") == 1);

  const std::string obj = "mtllib a.mtl\nusemtl a\n" + kMappedObj + "usemtl b\nf 1 2 3\n";
  folder.write("a.mtl", "newmtl a\nmap_Kd wall.png\n");
  CHECK(!first_material(folder.load("a.obj", obj)).texture);
  CHECK(contains(folder.warnings(), "a.mtl:2:8: warning: the texture \"wall.png\" is missing"));
  CHECK(contains(folder.warnings(), "no material file defines \"b\""));
  folder.write("wall.png", "RIFF....WEBP");
  folder.load("a.obj", obj);
  CHECK(contains(folder.warnings(), "is WebP"));
  folder.write("wall.png", png_bytes(noise_image({9, 9}, 1)).substr(0, 99));
  CHECK(contains(folder.error("a.obj", obj), "wall.png"));
}

TEST_CASE("STL in text and binary", "[model]") {
  ModelFolder folder;
  const std::string text =
      "solid vertex\n facet normal nan 0 0\n outer loop\n VERTEX 0 0 0\n vertex 1 0 0\r\n"
      " vertex 0 1 0\n endloop\n endfacet\nendsolid";
  CHECK(same_points(corners_of(folder.load("a.stl", "\xef\xbb\xbf" + text)), kUnitTriangle));
  CHECK(corners_of(folder.load("a.stl", text + "\n" + text)).size() == 6);

  const std::string facet =
      packed(glm::vec3(0), kUnitTriangle[0], kUnitTriangle[1], kUnitTriangle[2]);
  const std::string header = "solid" + std::string(75, ' ');
  const std::string binary = header + packed(1) + facet + packed(std::uint16_t{0});
  CHECK(same_points(corners_of(folder.load("a.stl", binary)), kUnitTriangle));
  const Model painted =
      folder.load("a.stl", header + packed(2) + facet + packed(std::uint16_t{0xfc00}) + facet +
                               packed(std::uint16_t{0x801f}));
  CHECK(painted.meshes[0].colors[0] == pack(rgb(0xff0000)));
  CHECK(painted.meshes[0].colors[5] == pack(rgb(0x0000ff)));
  for (const std::string& whole : {text, binary}) {
    for (std::size_t size = 0; size < whole.size(); ++size) {
      CHECK(contains(folder.error("a.stl", whole.substr(0, size)), "a.stl"));
    }
  }
  CHECK(contains(folder.error("a.stl", header + packed(~0U >> 5) + facet), "cut short"));
  CHECK(
      contains(folder.error("a.stl", std::string(binary).replace(100, 4, packed(NAN))), "finite"));
}

const std::string kPlyVertices =
    "element vertex 3\nproperty float x\nproperty float y\nproperty float z\n";
const std::string kPlyFaces = "element face 1\nproperty list uchar int vertex_indices\n";

TEST_CASE("PLY in text and in both byte orders, whole and cut short", "[model]") {
  const std::string format = GENERATE("ascii", "binary_little_endian", "binary_big_endian");
  std::string file = "\xef\xbb\xbfply\r\nformat " + format + " 1.0\r\ncomment end_header\n" +
                     kPlyVertices + kPlyFaces + "end_header\n";
  const auto add = [&](auto value) {
    std::string bytes = packed(value);
    if (format == "binary_big_endian") std::ranges::reverse(bytes);
    file += bytes;
  };
  if (format == "ascii") {
    file += "0 0 0\n1 0 0\n0 1 0\n3 0 1 2";
  } else {
    for (const float value : {0, 0, 0, 1, 0, 0, 0, 1, 0}) add(value);
    add(std::uint8_t{3});
    for (const int index : {0, 1, 2}) add(index);
  }
  ModelFolder folder;
  CHECK(same_points(corners_of(folder.load("a.ply", file)), kUnitTriangle));
  for (std::size_t size = 0; size < file.size(); ++size) {
    CHECK(contains(folder.error("a.ply", file.substr(0, size)), "a.ply"));
  }
}

TEST_CASE("PLY colours, coordinates on faces, points and faults", "[model]") {
  ModelFolder folder;
  const std::string start = "ply\nformat ascii 1.0\ncomment TextureFile t 1.png\n" + kPlyVertices;
  const std::string body = "end_header\n0 0 0\n1 0 0\n0 1 0\n";
  const Image picture = folder.write_picture("t 1.png", 1);
  const Model mapped = folder.load(
      "a.ply", start +
                   "element face 2\nproperty list uchar int vertex_index\n"
                   "property list uchar float texcoord\nproperty uchar red\nproperty uchar green\n"
                   "property uchar blue\n" +
                   body + "3 0 1 2 6 0 0 1 0 0 1 255 0 0\n3 0 2 1 6 1 1 0 0 0 0 0 0 9\n");
  const Mesh& mesh = mapped.meshes[0];
  CHECK(mesh.uvs[mesh.triangles[0][0]] == glm::vec2(0, 1));
  CHECK(mesh.uvs[mesh.triangles[1][0]] == glm::vec2(1, 0));
  CHECK(mesh.colors[mesh.triangles[1][0]] == pack(rgb(9)));
  CHECK(*first_material(mapped).texture == picture);

  const Model cloud =
      folder.load("a.ply", start +
                               "property float red\nproperty float green\n"
                               "property float blue\nproperty float alpha\nend_header\n"
                               "0 0 0 1 0.2 0 0\n1 0 0 0 0 0 0\n0 1 0 0 0 0 0\n");
  CHECK(cloud.meshes[0].triangles.empty());
  CHECK(cloud.meshes[0].colors[0] == pack(rgb(0xff3300)));
  const std::string strips = "element tristrips 1\nproperty list int int vertex_indices\n";
  CHECK(corners_of(folder.load("a.ply", start + strips + body + "8 0 1 2 0 -1 2 1 0\n")).size() ==
        9);

  CHECK(contains(folder.error("a.ply", start + kPlyFaces + body + "3 0 1 3\n"),
                 "a.ply:14:7: error: vertex index 3"));
  CHECK(contains(folder.error("a.ply", start + body + "3 0 1 2\n"), "more rows"));
  CHECK(contains(folder.error("a.ply", "ply\nelement vertex 4000000000\n"), "the limit is"));
}

}  // namespace
}  // namespace mode13::test
