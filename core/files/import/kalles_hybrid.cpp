// A hybrid is "LOOP/GROUP/GROUP": the groups run in turn, and then again from number LOOP. A group is
// "REPEATS|LINE|LINE", and adds c after its lines. A line is "TERM;TERM;SIGN".
#include <algorithm>
#include <format>
#include <span>

#include "core/base/text.h"
#include "core/files/import/common.h"
#include "core/files/import/kalles_formula.h"
#include "core/math/typed_numbers.h"

namespace fieldscope {
namespace {

constexpr size_t most_groups = 16, most_lines = 16;
constexpr u32 most_repeats = 1'000'000;

// "ABS X,ABS Y,NEGATE X,NEGATE Y,POWER,RE,IM": a factor times a power of the folded value.
std::string term_of(std::string_view text, const std::string& value) {
  const std::vector<std::string_view> fields = split(text, ',');
  if (fields.size() != 7) throw BadInput("the term " + quoted_excerpt(text) + " should have 7 numbers");
  const auto flag = [&](size_t field) { return read_count(fields[field], 0, 1) == 1; };
  const Fold fold{flag(0), flag(1), flag(2), flag(3)};
  const u32 power = read_count(fields[4], 0, max_imported_power);
  const DecimalComplex factor{exactly(read_number(fields[5])), exactly(read_number(fields[6]))};
  if (power == 0 || factor == DecimalComplex()) return formula_text(factor);
  return (factor == DecimalComplex::parse("1") ? "" : formula_text(factor) + "*") + raised(folded(value, fold), power);
}

std::string line_of(std::string_view text, const std::string& value) {
  const std::vector<std::string_view> fields = split(text, ';');
  if (fields.size() != 3) throw BadInput("the line " + quoted_excerpt(text) + " should have two terms and a sign");
  std::string left = term_of(fields[0], value);
  const std::string right = term_of(fields[1], value);
  const char sign = std::string_view("+-*/").at(read_count(fields[2], 0, 3));
  if (right == formula_text({}) && (sign == '+' || sign == '-')) return left;
  return left + sign + (sign == '/' ? "(" + right + ")" : right);
}

struct Group {
  u32 repeats;
  std::string statements, result;
};

// Each line but the last leaves its value in `name`.
Group read_group(std::string_view text, const std::string& name) {
  const std::vector<std::string_view> fields = split(text, '|');
  if (fields.size() < 2 || fields.size() > most_lines + 1) {
    throw BadInput(std::format("it should have a number of repeats, and from 1 to {} lines", most_lines));
  }
  Group group{read_count(fields[0], 1, most_repeats), "", line_of(fields[1], "z")};
  for (const std::string_view line : std::span(fields).subspan(2)) {
    group.statements += name + " = " + group.result + "; ";
    group.result = line_of(line, name);
  }
  return group;
}

u32 steps_in(std::span<const Group> groups) {
  u32 steps = 0;
  for (const Group& group : groups) steps += group.repeats;
  return steps;
}

// Cases of a piecewise formula, for a step that `counter` numbers from 0.
std::string cases_of(std::span<const Group> groups, const char* counter, bool ends_formula) {
  std::string cases;
  u32 end = 0;
  for (const Group& group : groups) {
    end += group.repeats;
    const bool is_last = ends_formula && &group == &groups.back();
    cases += is_last ? group.result : std::format("{} < {}: {}, ", counter, end, group.result);
  }
  return cases;
}

// For what turns cannot say: groups that run only once, or a very long round.
std::string chosen_by_step(std::span<const Group> once, std::span<const Group> round) {
  std::string text;
  for (const auto groups : {once, round}) {
    for (const Group& group : groups) text += group.statements;
  }
  if (round.size() > 1) {
    text += std::format("turn = mod(iter{}, {}); ", once.empty() ? "" : "-" + std::to_string(steps_in(once)),
                        steps_in(round));
  }
  return text + "{" + cases_of(once, "iter", false) + cases_of(round, "turn", true) + "}+c";
}

}  // namespace

std::vector<std::string> kalles_hybrid_maps(std::string_view text) {
  const std::vector<std::string_view> fields = split(text, '/');
  if (fields.size() < 2 || fields.size() > most_groups + 1) {
    throw BadInput(std::format("it should have the start of its loop, and from 1 to {} groups", most_groups));
  }
  std::vector<Group> groups;
  for (size_t number = 1; number < fields.size(); ++number) {
    const std::string name = fields.size() == 2 ? "w" : std::format("w_{}", number);
    groups.push_back(at_place(std::format("group {}", number), [&] { return read_group(fields[number], name); }));
  }
  const u32 loop_start =
      at_place("the start of its loop", [&] { return read_count(fields[0], 0, u32(groups.size() - 1)); });
  if (groups.size() == 1) groups[0].repeats = 1;
  if (loop_start > 0 || steps_in(groups) > FractalLayer::max_turns) {
    return {chosen_by_step(std::span(groups).first(loop_start), std::span(groups).subspan(loop_start))};
  }
  std::vector<std::string> maps;
  for (const Group& group : groups) maps.insert(maps.end(), group.repeats, group.statements + group.result + "+c");
  return maps;
}

}  // namespace fieldscope
