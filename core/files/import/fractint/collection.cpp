#include "core/files/import/fractint/collection.h"

#include <algorithm>
#include <format>

#include "core/base/text.h"
#include "core/files/import/fractint/colours.h"
#include "core/files/import/fractint/translation.h"
#include "core/files/import/importers.h"
#include "core/files/open_file.h"

namespace fieldscope::fractint {
namespace {

Code code_of(const Block& formula) {
  require_closed(formula);
  return read_code(formula.body);
}

}  // namespace

Collection::Collection(std::string_view text, const std::filesystem::path& path)
    : blocks_(blocks_of(text)), neighbours_(path) {
  const auto has = [&](Block::Kind kind) { return std::ranges::count(blocks_, kind, &Block::kind) > 0; };
  const bool is_named_for_formulas = lower_case(path.extension().string()) == ".frm";
  const bool lists_formulas = is_named_for_formulas ? has(Block::Kind::formula) : !has(Block::Kind::parameters);
  for (size_t at = 0; at < blocks_.size(); ++at) {
    if ((blocks_[at].kind == Block::Kind::formula) == lists_formulas) entries_.push_back(at);
  }
  if (entries_.empty()) throw BadInput("it holds no entry, such as 'name { reset type=mandel }', and no formula");
  if (entries_.size() > max_entries) throw BadInput(std::format("a file may have at most {} entries", max_entries));
}

size_t Collection::find(std::string_view name) const {
  constexpr size_t most_listed = 10;
  std::vector<std::string> some;
  for (size_t entry = 0; entry < size(); ++entry) {
    if (lower_case(this->name(entry)) == lower_case(trimmed(name))) return entry;
    if (entry < most_listed) some.push_back(quoted_excerpt(this->name(entry)));
  }
  for (size_t entry = 0; entry < size(); ++entry) {
    if (std::to_string(entry + 1) == trimmed(name)) return entry;
  }
  throw BadInput("there is no entry " + quoted_excerpt(name) + "; choose from " + listed(some) +
                 (size() > most_listed ? std::format(" and {} more", size() - most_listed) : ""));
}

Scene Collection::scene(size_t entry, Size picture, Warnings& warnings) {
  const Block& block = blocks_[entries_[entry]];
  return at_place("entry " + quoted_excerpt(block.name), [&] {
    const bool is_formula = block.kind == Block::Kind::formula;
    const Settings settings = is_formula ? Settings(block.line) : Settings(block);
    std::optional<Code> formula;
    if (is_formula || settings.word("type") == "formula") formula = is_formula ? code_of(block) : formula_for(settings);
    const Code* code = formula ? &*formula : nullptr;
    Scene scene = translate(settings, code, picture, warnings);
    use_gradient(scene, colours_for(settings, warnings));
    return scene;
  });
}

Code Collection::formula_for(const Settings& settings) {
  const std::string name = settings.as_written("formulaname"), file = settings.as_written("formulafile");
  if (name.empty()) settings.refuse("type", "a formula needs a formulaname");
  const std::string place = "formula " + quoted_excerpt(name), lower = lower_case(name);
  for (const Block& block : blocks_) {
    if (block.kind != Block::Kind::formula || lower_case(block.name) != lower) continue;
    return at_place(place, [&] { return code_of(block); });
  }
  const auto found = neighbours_.formula(name, file);
  if (!found) {
    settings.refuse("formulaname", std::format("the {} is neither in this file nor beside it{}", place,
                                               file.empty() ? "" : "; put " + quoted_excerpt(file) + " in its folder"));
  }
  return at_place(place + " in '" + found->file.string() + "'", [&] { return code_of(found->formula); });
}

std::vector<GradientStop> Collection::colours_for(const Settings& settings, Warnings& warnings) {
  const std::string key = settings.has("colors") ? "colors" : "map", text = settings.as_written(key);
  if (text.empty()) return usual_colours();
  if (key == "colors" && !text.starts_with('@')) return settings.at_key(key, [&] { return decoded_colours(text); });
  const std::string name = text.substr(text.starts_with('@') ? 1 : 0);
  if (const auto map = neighbours_.file(name, ".map")) {
    return settings.at_key(key, [&] {
      return at_place("'" + map->string() + "'", [&] {
        return mapped_colours(import_fractint_map(without_byte_order_mark(read_text_file(*map)), warnings));
      });
    });
  }
  if (!lower_case(name).starts_with("default")) {
    warnings.push_back("the colour map " + quoted_excerpt(name) + " is not beside the file, so the colours are wrong");
  }
  return usual_colours();
}

}  // namespace fieldscope::fractint
