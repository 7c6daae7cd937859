#include "core/layers/shared_definitions.h"

#include <algorithm>
#include <ranges>

#include "core/formula/reader/called_functions.h"
#include "core/formula/reader/lexer.h"
#include "core/formula/shared_formula.h"
#include "core/layers/kinds.h"

namespace fieldscope {
namespace {

struct EditableFormula {
  std::string* text;
  Dialect dialect;
  std::string start;
};

// The layer's keys give the strings that its formulas are views of.
std::vector<EditableFormula> editable_formulas(Layer& layer) {
  const std::vector<LayerFormula> formulas = formulas_of(layer);
  std::vector<EditableFormula> found;
  const auto consider = [&](std::string& text) {
    for (const LayerFormula& formula : formulas) {
      if (formula.text.data() == text.data() && formula.text.size() == text.size() && !text.empty())
        found.push_back({&text, formula.dialect, std::string(formula.start)});
    }
  };
  auto visit_key = [&]<class Member>(const char* /*key*/, Member& member, const auto&... /*rule*/) {
    if constexpr (std::is_same_v<Member, std::string>) consider(member);
    if constexpr (std::is_same_v<Member, std::vector<std::string>>) std::ranges::for_each(member, consider);
    if constexpr (std::is_same_v<Member, FractalColouring>) {
      consider(member.outside);
      consider(member.inside);
    }
  };
  std::visit([&](auto& content) { describe(visit_key, content); }, layer.content);
  return found;
}

std::shared_ptr<const Formula> formula_if_sound(const std::string& text, const EditableFormula& place) {
  try {
    return shared_formula(text, place.dialect, place.start);
  } catch (const FormulaError&) {
    return nullptr;
  }
}

std::vector<std::string_view> defining_texts(const Scene& scene) {
  std::vector<std::string_view> texts;
  for (const Layer& layer : scene.layers) {
    const std::vector<LayerFormula> formulas = formulas_of(layer);
    if (!formulas.empty() && !is_iterated(formulas.front().dialect)) texts.push_back(formulas.front().text);
  }
  if (scene.layers.size() < 2) texts.clear();
  return texts;
}

}  // namespace

Definitions definitions_in(const Scene& scene) { return Definitions(defining_texts(scene)); }

const Definitions& DefinitionsCache::of(const Scene& scene) {
  if (const std::vector<std::string_view> texts = defining_texts(scene); !std::ranges::equal(texts, texts_)) {
    definitions_ = Definitions(texts);
    texts_.assign(texts.begin(), texts.end());
  }
  return definitions_;
}

void share_definitions(Scene& scene) {
  const Definitions definitions = definitions_in(scene);
  for (Layer& layer : scene.layers) {
    for (const EditableFormula& formula : editable_formulas(layer)) {
      std::string& text = *formula.text;
      const std::string fresh = definitions.lent_to(text, formula.dialect, formula.start);
      if (fresh == text) continue;
      text = formula_if_sound(fresh, formula) || !formula_if_sound(text, formula) ? fresh : orphaned(text);
    }
  }
}

void keep_sliders_apart_from_functions(Scene& scene) {
  for (Layer& layer : scene.layers) {
    for (const EditableFormula& formula : editable_formulas(layer))
      *formula.text = with_former_meaning(std::string(own_text(*formula.text)));
  }
}

void keep_definitions_apart(Scene& scene) {
  for (const bool are_calls : {false, true}) {
    const Definitions definitions = definitions_in(scene);
    for (Layer& layer : scene.layers) {
      for (const EditableFormula& formula : editable_formulas(layer)) {
        std::string& text = *formula.text;
        const std::string own(own_text(text));
        const std::shared_ptr<const Formula> alone = formula_if_sound(own, formula);
        if (!alone) continue;
        text = own;
        const Tokens tokens = tokenise(own);
        if (!are_calls && alone->only_defines && tokens.size() > 2 && tokens[1].sign == Sign::equal &&
            std::ranges::count(tokens, Sign::equal, &Token::sign) == 1) {
          text.insert(tokens[0].begin, "1*");
        }
        for (size_t at = tokens.size() - 1; are_calls && at-- > 0;) {
          const Token& word = tokens[at];
          if (word.sign != Sign::word || tokens[at + 1].sign != Sign::open_round) continue;
          const auto is_slider = [&](const std::string& name) { return word.text.ends_with(name); };
          const std::string call = word.text + "(0)";
          if (std::ranges::any_of(alone->graph.parameters(), is_slider) &&
              definitions.lent_to(call, formula.dialect) != call)
            text.insert(word.end, "*");
        }
      }
    }
  }
  share_definitions(scene);
}

}  // namespace fieldscope
