#include <algorithm>
#include <array>
#include <cmath>
#include <sstream>

#include "core/base/text.h"
#include "core/files/import/common.h"
#include "core/files/import/importers.h"
#include "core/math/typed_numbers.h"

namespace fieldscope {
namespace {

// One table of the file. It may be missing, as may any key that is at its default.
struct Section {
  TomlNode* table;

  template <class Parse>
  auto read(const char* key, const std::string& usual, const Parse& parse) const {
    const TomlNode* node = table == nullptr ? nullptr : table->find(key);
    return node == nullptr ? parse(usual) : node->read(parse);
  }

  double number(const char* key, const std::string& usual = "0") const {
    return read(key, usual, [](const std::string& text) { return read_number(text); });
  }

  bool flag(const char* key) const { return read(key, "false", read_truth); }
};

std::string after_opcode(const std::string& z, const std::string& stored, const std::string& opcode) {
  if (opcode == "sqr") return raised(z, 2);
  if (opcode == "mul") return "(" + z + "*" + stored + ")";
  if (opcode == "absx") return folded(z, {.abs_x = true});
  if (opcode == "absy") return folded(z, {.abs_y = true});
  if (opcode == "negx") return folded(z, {.negate_x = true});
  if (opcode == "negy") return folded(z, {.negate_y = true});
  if (opcode.starts_with("rot{") && opcode.ends_with('}')) {
    const Decimal degrees = Decimal::parse(opcode.substr(4, opcode.size() - 5));
    return "(" + z + "*exp(i*pi*" + formula_text({degrees, {}}) + "/180))";
  }
  throw BadInput("the opcode " + quoted_excerpt(opcode) + " cannot be imported" +
                 (opcode == "add" ? " anywhere but at the end" : ""));
}

std::string formula_from_opcodes(const std::string& text) {
  constexpr size_t longest_formula = 20'000;  // A fold or a product can double it.
  std::istringstream words(lower_case(text));
  std::string z = "z", stored = "z", opcode;
  while (words >> opcode) {
    if (opcode == "add" && (words >> std::ws).eof()) return z + "+c";
    opcode == "store" ? stored = z : z = after_opcode(z, stored, opcode);
    if (z.size() > longest_formula) throw BadInput("there are too many opcodes");
  }
  throw BadInput("the opcodes must end with 'add'");
}

std::string formula_of_block(TomlNode& table) {
  if (const TomlNode* opcodes = table.find("opcodes")) return opcodes->read(formula_from_opcodes);
  const Section block{&table};
  const Fold fold{block.flag("abs_x"), block.flag("abs_y"), block.flag("neg_x"), block.flag("neg_y")};
  const u32 power =
      block.read("power", "2", [](const std::string& text) { return read_count(text, 2, max_imported_power); });
  return raised(folded("z", fold), power) + "+c";
}

std::string formula_of(TomlNode* blocks) {
  if (blocks == nullptr || blocks->children().empty()) return "z^2+c";
  if (blocks->kind() == TomlNode::Kind::table) return formula_of_block(*blocks);
  std::string formula = formula_of_block(blocks->items().front());
  for (TomlNode& block : blocks->items()) {
    if (const std::string other = formula_of_block(block); other != formula) {
      block.refuse("a hybrid that takes turns between " + quoted_excerpt(formula) + " and " + quoted_excerpt(other) +
                   " cannot be imported");
    }
  }
  return formula;
}

View view_of(Section location, Section transform) {
  const double degrees = transform.number("rotate");
  const bool reflects = transform.flag("reflect");
  // The file stretches before it turns, and a view after, so the direction of the stretch turns too.
  const ViewTransform stretch = stretch_along(transform.number("stretch_angle") + (reflects ? -degrees : degrees),
                                              std::exp2(transform.number("stretch_amount") / 100));
  return {.center = {location.read("real", "0", Decimal::parse), location.read("imag", "0", Decimal::parse)},
          .span = location.read("zoom", "1", span_at_zoom),
          .rotation_degrees = degrees,
          .transform = reflects ? upside_down(stretch) : stretch};
}

}  // namespace

bool is_fraktaler(const TomlNode& root) {
  constexpr std::array<std::string_view, 5> keys{"program", "location", "bailout", "transform", "formula"};
  const bool has_layers = std::ranges::find(root.children(), "layer", &TomlNode::key) != root.children().end();
  return !has_layers && std::ranges::any_of(root.children(), [&](const TomlNode& node) {
    const bool fits = node.key() == "program" || !node.children().empty();
    return fits && std::ranges::find(keys, lower_case(node.key())) != keys.end();
  });
}

Scene import_fraktaler(TomlNode& root, Warnings& warnings) {
  const Section location{root.find("location")}, bailout{root.find("bailout")}, transform{root.find("transform")};
  const FractalLayer layer{.plane = Plane::mandelbrot,
                           .formula = formula_of(root.find("formula")),
                           .iterations = bailout.read("iterations", "1024", read_iterations),
                           .bailout = usable_bailout(bailout.number("escape_radius", "625"), warnings)};
  const View view = view_of(location, transform);

  std::vector<std::string> lost;
  for (const char* key : {"exponential_map", "vertical_flip"}) {
    if (transform.flag(key)) lost.emplace_back(key);
  }
  for (const char* key : {"colour", "postprocessing"}) {
    if (root.find(key) != nullptr) lost.emplace_back(key);
  }
  warn_of_losses(lost, warnings);
  // Elsewhere, keys that are not read only tune the other program. Here they would be slips that move the view.
  for (const Section section : {location, transform}) {
    if (section.table != nullptr) std::ranges::move(section.table->unknown_keys(), std::back_inserter(warnings));
  }
  return {.layers = {{layer}}, .view = view};
}

}  // namespace fieldscope
