#include "core/files/import/fractint/settings.h"

#include <algorithm>
#include <cmath>

#include "core/base/text.h"
#include "core/math/typed_numbers.h"

namespace fieldscope::fractint {
namespace {

constexpr int last_dos_version = 2004, unnumbered_version = 1730;
constexpr size_t max_keys = 200;

constexpr std::string_view keys_read =
    "reset type formulaname formulafile function params ismand initorbit center-mag corners invert maxiter bailout "
    "bailoutest inside outside proximity logmap ranges potential decomp biomorph colors map";

// They concern speed, sound, the screen, or other types.
constexpr std::string_view keys_without_effect =
    "float passes periodicity symmetry mathtolerance logmode fillcolor rseed cyclerange cyclelimit savename savetime "
    "overwrite video viewwindows askvideo batch sound hertz volume attack decay sustain srelease polyphony wavetype "
    "attenuate scalemap orbitdelay orbitinterval showorbit showdot textcolors recordcolors comment maxlinelength "
    "parmfile ifs ifsfile lfile lname bfdigits olddemmcolors orbitdrawmode screencoords";

bool is_among(std::string_view list, const std::string& key) { return std::ranges::count(split(list, ' '), key) > 0; }

}  // namespace

Settings::Settings(const Block& entry) : line_(entry.line) {
  require_closed(entry);
  for (const Line& line : entry.body) {
    const std::string spaced = replaced(line.text, "\t", " ");
    for (const std::string_view word : split(spaced, ' ')) {
      if (!word.empty()) add(word, line.number);
    }
  }
}

void Settings::add(std::string_view word, int line) {
  const size_t sign = word.find('=');
  const std::string key = lower_case(word.substr(0, sign));
  const std::string value(sign == std::string_view::npos ? "" : word.substr(sign + 1));
  const bool is_view = key == "corners" || key == "center-mag";
  if (key.empty() || (sign == std::string_view::npos && key != "reset" && !is_view)) {
    refuse_line(line, "expected key=value, not " + quoted_excerpt(word));
  }
  if (values_.size() == max_keys) refuse_line(line, "an entry may have at most " + std::to_string(max_keys) + " keys");
  if (value.empty() && key != "reset") return;
  if (is_view) values_.erase(key == "corners" ? "center-mag" : "corners");
  values_[key] = {line, value};
}

std::string Settings::as_written(const std::string& key) const { return has(key) ? values_.at(key).text : ""; }

std::string Settings::word(const std::string& key) const { return lower_case(as_written(key)); }

std::vector<std::string> Settings::words(const std::string& key) const {
  const std::string whole = word(key);
  std::vector<std::string> parts;
  for (const std::string_view part : split(whole, '/')) parts.emplace_back(part);
  while (!parts.empty() && parts.back().empty()) parts.pop_back();
  return parts;
}

std::vector<Decimal> Settings::numbers(const std::string& key, size_t fewest, size_t most) const {
  const std::vector<std::string> parts = words(key);
  if (has(key) && parts.size() < fewest) refuse(key, "it needs at least " + std::to_string(fewest) + " numbers");
  if (parts.size() > most) refuse(key, "it may have at most " + std::to_string(most) + " numbers");
  std::vector<Decimal> values;
  values.reserve(parts.size());
  for (const std::string& part : parts) {
    values.push_back(at_key(key, [&] { return part.empty() ? Decimal() : Decimal::parse(part); }));
  }
  return values;
}

std::optional<int> Settings::whole(const std::string& key, int lowest, int highest) const {
  const std::vector<std::string> parts = words(key);
  if (parts.empty()) return std::nullopt;
  return at_key(key, [&] { return int(read_number(parts[0], lowest, highest)); });
}

std::optional<bool> Settings::truth(const std::string& key) const {
  if (!has(key)) return std::nullopt;
  return at_key(key, [&] { return index_of_name(word(key), {"y", "yes", "n", "no"}) < 2; });
}

int Settings::version() const {
  if (!has("reset")) return last_dos_version;
  const int number = whole("reset", 0, 99'999).value_or(0);
  // Iterated Dynamics counts afresh from 1.0.
  return number == 0 ? unnumbered_version : number < 1000 ? last_dos_version : number;
}

std::vector<std::string> Settings::losses() const {
  std::vector<std::string> lost;
  for (const auto& [key, value] : values_) {
    const bool is_off = word(key) == "n" || word(key) == "no" || value.text == "0";
    if (!is_off && !is_among(keys_read, key) && !is_among(keys_without_effect, key)) lost.push_back(key);
  }
  const bool fills = word("passes").starts_with('b') || word("passes").starts_with('t');
  if (fills && has("fillcolor") && word("fillcolor") != "normal") lost.emplace_back("fillcolor");
  if (word("passes").starts_with('o')) lost.emplace_back("passes=o");
  if (word("logmode") == "auto") lost.emplace_back("logmode=auto");
  return lost;
}

void Settings::refuse(const std::string& key, const std::string& cause) const {
  if (!has(key)) refuse_line(line_, cause);
  refuse_line(values_.at(key).number, key + ": " + cause);
}

}  // namespace fieldscope::fractint
