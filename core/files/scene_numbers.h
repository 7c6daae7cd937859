// Every number in a scene, under the path of its key in a file: "view.rotate", "layer.2.colouring.density".
#pragma once

#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "core/layers/keys.h"

namespace fieldscope {

// Points into its scene, and is good until a layer, a parameter or a gradient's stop is added or removed.
struct SceneNumber {
  using Member = std::variant<double*, u32*, float*, int*, Decimal*, DecimalComplex*, std::optional<double>*,
                              std::optional<u64>*, std::optional<Decimal>*>;

  std::string path;  // Lists count from 1.
  Limits limits;
  Member member;

  bool is_complex() const { return std::holds_alternative<DecimalComplex*>(member); }
  // Nothing while it is automatic.
  std::optional<DecimalComplex> get() const;
  // A count is rounded. Throws BadInput past the limits, or if a real key is given an imaginary part.
  void set(const DecimalComplex& value) const;
};

// In the order of a file. What lies within an automatic part, such as a range, is not listed; nor is what a linked
// fractal takes from another.
std::vector<SceneNumber> numbers_of(Scene& scene);

// Ignores the path's letter case unless that tells two apart.
std::optional<SceneNumber> find_number(Scene& scene, std::string_view path);

}  // namespace fieldscope
