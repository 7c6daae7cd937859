#include "core/rays/ray_angle.h"

#include <gmpxx.h>

#include <format>

#include "core/base/error.h"
#include "core/base/text.h"
#include "core/scene/scene.h"

namespace fieldscope {
namespace {

constexpr size_t longest_angle = 10'000;

mpz_class power_of(unsigned base, size_t exponent) {
  mpz_class power;
  mpz_ui_pow_ui(power.get_mpz_t(), base, exponent);
  return power;
}

class AngleReader {
 public:
  explicit AngleReader(std::string_view text) : text_(trimmed(text)) {}

  mpq_class read() const {
    if (text_.size() > longest_angle)
      throw BadInput(std::format("an angle may have at most {} characters", longest_angle));
    const bool is_negative = text_.starts_with('-');
    const std::string_view size = text_.substr(is_negative ? 1 : 0);
    const auto sides = split(size, '/');
    mpq_class angle = sides.size() == 2     ? fraction(sides[0], sides[1])
                      : size.ends_with(')') ? binary(size)
                                            : decimal(size);
    angle.canonicalize();
    if (is_negative) angle = -angle;
    mpz_fdiv_r(angle.get_num_mpz_t(), angle.get_num_mpz_t(), angle.get_den_mpz_t());
    return angle;
  }

 private:
  [[noreturn]] void refuse() const {
    throw BadInput(quoted_excerpt(text_) + " is not an angle in turns, such as 1/3, 0.25 or the binary .0(01)");
  }

  mpz_class whole(std::string_view digits, int base) const {
    digits = trimmed(digits);
    if (digits.empty() || digits.find_first_not_of(std::string_view("0123456789", base)) != digits.npos) refuse();
    return mpz_class(std::string(digits), base);
  }

  mpq_class fraction(std::string_view top, std::string_view bottom) const {
    if (whole(bottom, 10) == 0) refuse();
    return {whole(top, 10), whole(bottom, 10)};
  }

  mpq_class decimal(std::string_view text) const {
    const auto sides = split(text, '.');
    if (sides.size() != 2) return {whole(text, 10)};
    return {whole(std::string(sides[0]).append(sides[1]), 10), power_of(10, sides[1].size())};
  }

  mpq_class binary(std::string_view text) const {
    const auto sides = split(text.substr(text.starts_with("0.") ? 1 : 0), '(');
    if (sides.size() != 2 || !sides[0].starts_with('.') || text.find(' ') != text.npos) refuse();
    const std::string_view first = sides[0].substr(1), repeated = sides[1].substr(0, sides[1].size() - 1);
    const mpz_class round = power_of(2, repeated.size()) - 1;
    return {mpz_class(whole("0" + std::string(first), 2) * round + whole(repeated, 2)),
            mpz_class(round * power_of(2, first.size()))};
  }

  std::string_view text_;
};

}  // namespace

std::string angle_as_fraction(std::string_view text) {
  const mpq_class angle = AngleReader(text).read();
  return angle.get_num().get_str() + "/" + angle.get_den().get_str();
}

std::string checked_angle(const std::string& text) {
  angle_as_fraction(text);
  return replaced(trimmed(text), " ", "");
}

std::vector<std::string> read_angles(std::string_view text) {
  std::vector<std::string> angles;
  if (trimmed(text).empty()) return angles;
  for (const std::string_view angle : split(text, ',')) angles.push_back(checked_angle(std::string(angle)));
  if (angles.size() > FractalLayer::max_rays)
    throw BadInput(std::format("there may be at most {} rays", FractalLayer::max_rays));
  return angles;
}

}  // namespace fieldscope
