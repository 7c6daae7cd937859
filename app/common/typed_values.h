// Reads the values that people type, after an option or into a box. Each function throws BadInput with the cause.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/math/typed_numbers.h"
#include "core/scene/scene.h"

namespace fieldscope {

// A plain decimal keeps every digit. A constant expression, such as "pi/4", is rounded to this many, or to as many more
// as its own numbers call for.
constexpr int expression_digits = 17;

// Enough for a point of the plane to be right to the pixel, at this span and well below it.
int digits_for_span(const Decimal& span);

Decimal evaluate_decimal(std::string_view text, int digits = expression_digits);
// Also a pair: "1/4, pi" or "(1/4, pi)".
DecimalComplex evaluate_complex(std::string_view text, int digits = expression_digits);
// Real or complex, but never a pair, which may be a number with a decimal comma.
DecimalComplex evaluate_parameter(std::string_view text, int digits = expression_digits);
// As read_number and read_count, which are for files, but for expressions too.
double evaluate_number(std::string_view text, double lowest, double highest);
double evaluate_number(std::string_view text);
// From 0 to 1, or as a percentage.
double evaluate_share(std::string_view text);
std::int64_t evaluate_count(std::string_view text, std::int64_t lowest, std::int64_t highest);
// "90", "90°", "90 deg" and "pi/2 rad" are alike.
double evaluate_degrees(std::string_view text);
// Such an angle, from 0 to 360.
double evaluate_shutter(std::string_view text);

// Says so if an angle without a unit looks like radians.
std::optional<std::string> doubt_about_angle(std::string_view text);

// Says so if two neighbours in a list of numbers look like one number with a decimal comma, as "-0,75" and "1,05" do.
// Any whole numbers so joined do if the second is above `largest_likely`.
std::optional<std::string> doubt_about_comma(std::string_view text, double largest_likely = infinity<double>());
// Points of interest in a fractal lie within this distance of 0.
constexpr double fractal_radius = 2;

// Numbers between commas, as many as `form` has; it is something like "X0,X1,Y0,Y1".
std::vector<Decimal> read_list(std::string_view text, std::string_view form);

// "LOW,HIGH", in that order.
FieldLayer::Range read_range(std::string_view text);

// "1920x1080".
Size read_size(std::string_view text);

// A parameter's name as a formula spells it: "α" gives "alpha". Any other text comes back trimmed.
std::string read_name(std::string_view text);

// One of `choices`, whatever its letter case.
std::string_view read_choice(std::string_view text, const std::vector<std::string_view>& choices);

}  // namespace fieldscope
