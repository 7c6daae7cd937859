// Numbers as people type them, kept exactly, with any number of digits.
#pragma once

#include <string>
#include <string_view>
#include "core/math/complex.h"

namespace fieldscope {

class Decimal {
 public:
  static constexpr size_t max_digits = 1'000'000;
  static constexpr int max_exponent = 1'000'000;

  Decimal() = default;
  // Reads "-1.5", ".5", "3E-1000" and the like, ignoring surrounding spaces. Throws BadInput.
  static Decimal parse(std::string_view text);
  // The shortest decimal that reads back as `value`, which must be finite.
  static Decimal from_double(double value);

  // One spelling for each value, so equal text means equal numbers.
  const std::string& text() const { return text_; }
  // The nearest double: zero or infinite outside its range.
  double to_double() const;
  int sign() const { return text_ == "0" ? 0 : text_.front() == '-' ? -1 : 1; }

  bool operator==(const Decimal&) const = default;

 private:
  std::string text_ = "0";
};

struct DecimalComplex {
  Decimal re, im;

  // Reads "-0.8+0.156i", "-0.8,0.156", "(1, 2)", "2j", "-i" and "0.25". Throws BadInput.
  static DecimalComplex parse(std::string_view text);
  // As "-0.8+0.156i".
  std::string text() const;

  bool operator==(const DecimalComplex&) const = default;
};

inline Complex<double> rounded(const DecimalComplex& point) { return {point.re.to_double(), point.im.to_double()}; }

}  // namespace fieldscope
