#include "core/files/scene_numbers.h"

#include <algorithm>
#include <cmath>
#include <set>

#include "core/files/scene_fields.h"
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
  std::set<SceneNumber::Member> borrowed;
  const std::vector<FractalLayer*> fractals = layers_of<FractalLayer>(scene);
  for (FractalLayer* fractal : fractals) {
    if (fractal->is_linked && fractal != fractals[0])
      borrowed.insert({&fractal->c, &fractal->iterations, &fractal->bailout});
  }
  std::erase_if(numbers, [&](const SceneNumber& number) { return borrowed.contains(number.member); });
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

}  // namespace fieldscope
