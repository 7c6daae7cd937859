#include "core/files/scene_numbers.h"

#include <algorithm>
#include <cmath>
#include <map>

#include "core/files/scene_fields.h"
#include "core/math/big_float.h"
#include "core/math/typed_numbers.h"
#include "core/scene/layers.h"

namespace fieldscope {
namespace {

// Adds each number that it is shown to a list.
class Lister {
 public:
  Lister(std::string prefix, std::vector<SceneNumber>& numbers) : prefix_(std::move(prefix)), numbers_(&numbers) {}

  void operator()(const std::string& /*key*/, std::string& /*text*/, const auto&... /*rule*/) {}
  void operator()(const std::string& /*key*/, Rgba& /*colour*/) {}

  void operator()(const std::string& /*key*/, std::vector<std::string>& /*texts*/, const auto&... /*rule*/) {}
  void operator()(const std::string& /*key*/, Indexing& /*rules*/, const Rare& /*rare*/) {}

  template <class Value>
    requires(!std::same_as<Value, std::string>)
  void operator()(const std::string& key, Value& value, const Rare& /*rare*/) {
    (*this)(key, value);
  }

  void operator()(const std::string& key, std::vector<Parameter>& parameters) {
    Lister inner(prefix_ + key + ".", *numbers_);
    for (Parameter& parameter : parameters) inner(parameter.name, parameter);
  }

  template <class Value>
  void operator()(const std::string& key, Value& value, const Limits& limits = {}) {
    if constexpr (std::is_constructible_v<SceneNumber::Member, Value*>) {
      numbers_->push_back({prefix_ + key, limits, &value});
    } else if constexpr (requires { value.has_value(); }) {
      if (value) (*this)(key, *value);
    } else if constexpr (std::ranges::range<Value>) {
      Lister inner(prefix_ + key + ".", *numbers_);
      for (size_t index = 0; index < value.size(); ++index) inner(std::to_string(index + 1), value[index]);
    } else if constexpr (!std::is_enum_v<Value> && !std::is_same_v<Value, bool>) {
      Lister inner(prefix_ + key + ".", *numbers_);
      describe(inner, value);
    }
  }

 private:
  std::string prefix_;
  std::vector<SceneNumber>* numbers_;
};

std::optional<DecimalComplex> exact(const DecimalComplex& value) { return value; }
std::optional<DecimalComplex> exact(const Decimal& value) { return DecimalComplex{value, {}}; }
std::optional<DecimalComplex> exact(double value) { return exact(Decimal::from_double(value)); }
template <class Value>
std::optional<DecimalComplex> exact(const std::optional<Value>& value) {
  return value ? exact(*value) : std::nullopt;
}

template <class Value>
void assign(Value& member, const DecimalComplex& value, const Limits& limits) {
  if constexpr (requires { member.has_value(); }) {
    typename Value::value_type given{};
    assign(given, value, limits);
    member = given;
  } else if constexpr (std::is_same_v<Value, DecimalComplex>) {
    member = value;
  } else if constexpr (std::is_same_v<Value, Decimal>) {
    member = value.re;
  } else {
    const double number = read_number(value.re.text(), limits.lowest, limits.highest);
    member = static_cast<Value>(std::is_integral_v<Value> ? std::round(number) : number);
  }
}

Decimal mixed(const Decimal& from, const Decimal& to, double share) {
  if (from == to || share <= 0 || share >= 1) return share >= 1 ? to : from;
  const auto digits = static_cast<long>(std::max(from.text().size(), to.text().size())) + 12;
  const BigFloat start(from, 4 * digits);
  return (start + (BigFloat(to, 4 * digits) - start) * share).to_decimal(digits);
}

DecimalComplex mixed(const DecimalComplex& from, const DecimalComplex& to, double share) {
  return {mixed(from.re, to.re, share), mixed(from.im, to.im, share)};
}

template <class Number>
  requires std::is_arithmetic_v<Number>
Number mixed(Number from, Number to, double share) {
  const double number = std::lerp(double(from), double(to), share);
  return static_cast<Number>(std::is_integral_v<Number> ? std::round(number) : number);
}

template <class Value>
std::optional<Value> mixed(const std::optional<Value>& from, const std::optional<Value>& to, double share) {
  if (from && to) return mixed(*from, *to, share);
  return share < 0.5 ? from : to;
}

// `end` with the layers of `model`, each as `end` has it if it does.
Scene aligned(Scene end, const Scene& model) {
  std::vector<Layer> layers = model.layers;
  for (Layer& layer : layers) {
    const Layer* own = layer_with_id(end, layer.id);
    if (own != nullptr && own->content.index() == layer.content.index()) layer = *own;
  }
  end.layers = std::move(layers);
  return end;
}

std::map<std::string, SceneNumber::Member> members_by_path(Scene& scene) {
  std::map<std::string, SceneNumber::Member> members;
  for (const SceneNumber& number : numbers_of(scene)) members.emplace(number.path, number.member);
  return members;
}

}  // namespace

std::optional<DecimalComplex> SceneNumber::get() const {
  return std::visit([](const auto* value) { return exact(*value); }, member);
}

void SceneNumber::set(const DecimalComplex& value) const {
  at_place(path, [&] {
    if (!is_complex() && value.im.sign() != 0) throw BadInput(quoted_excerpt(value.text()) + " is not a real number");
    std::visit([&](auto* target) { assign(*target, value, limits); }, member);
  });
}

std::vector<SceneNumber> numbers_of(Scene& scene) {
  std::vector<SceneNumber> numbers;
  Lister lister("", numbers);
  describe(lister, scene);
  return numbers;
}

std::optional<SceneNumber> find_number(Scene& scene, std::string_view path) {
  std::optional<SceneNumber> found;
  for (SceneNumber& number : numbers_of(scene)) {
    if (number.path == path) return std::move(number);
    if (!found && lower_case(number.path) == lower_case(path)) found = std::move(number);
  }
  return found;
}

Scene between(const Scene& from, const Scene& to, double share, Blending blending) {
  Scene scene = share < 0.5 ? from : to;
  Scene first = aligned(from, scene), last = aligned(to, scene);
  const auto starts = members_by_path(first), ends = members_by_path(last);
  for (const SceneNumber& number : numbers_of(scene)) {
    const auto start = starts.find(number.path), end = ends.find(number.path);
    if (start == starts.end() || end == ends.end() || (blending != Blending::all && !number.limits.slider)) continue;
    std::visit(
        [&]<class Value>(Value* value) {
          *value = mixed(*std::get<Value*>(start->second), *std::get<Value*>(end->second), share);
        },
        number.member);
  }
  // A parameter that one scene lacks has a value there all the same.
  for (Parameter& parameter : scene.parameters) {
    parameter.value = mixed(parameter_value(from, parameter.name), parameter_value(to, parameter.name), share);
    if (const std::string part = parameter.name + std::string(imaginary_suffix); parameter.imaginary) {
      parameter.imaginary = mixed(parameter_value(from, part), parameter_value(to, part), share);
    }
  }
  // Scale changes evenly only by ratios.
  const bool flies = blending == Blending::all ? from.view.span != to.view.span : from.view != to.view;
  if (flies) scene.view = flight_view(from.view, to.view, share);
  return scene;
}

}  // namespace fieldscope
