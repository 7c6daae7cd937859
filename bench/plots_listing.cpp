#include "bench/plots_listing.h"

#include <format>
#include <map>
#include <sstream>

#include "core/base/error.h"

namespace fieldscope {

std::optional<std::string> relation_from_listing(const std::string& text) {
  // Any other operation is the function of that name.
  const std::map<std::string, std::string> forms{{"var-x", "x"},   {"var-y", "y"},   {"const", "{}"},
                                                 {"neg", "-{}"},   {"add", "{}+{}"}, {"sub", "{}-{}"},
                                                 {"mul", "{}*{}"}, {"div", "{}/{}"}};
  std::map<std::string, std::string> names;
  std::string relation, last;
  std::istringstream lines(text);
  for (std::string line; std::getline(lines, line);) {
    std::string id, operation, a, b;
    std::istringstream(line) >> id >> operation >> a >> b;
    if (id.empty() || id.starts_with('#')) continue;
    if (!id.starts_with('_') && names.empty()) return std::nullopt;
    for (std::string* operand : {&a, &b}) {
      if (operand->empty() || operation == "const") continue;
      if (!names.contains(*operand)) throw BadInput("the listing uses a value before it is defined: " + line);
      *operand = names[*operand];
    }
    last = std::format("v_{{{}}}", names.size());
    if (!names.try_emplace(id, last).second) throw BadInput("the listing defines a value twice: " + line);
    const std::string value = forms.contains(operation)
                                  ? std::vformat(forms.at(operation), std::make_format_args(a, b))
                                  : std::format("{}({}{}{})", operation, a, b.empty() ? "" : ",", b);
    relation += std::format("{} = {}\n", last, value);
  }
  return names.empty() ? std::nullopt : std::optional(relation + last + " < 0");
}

}  // namespace fieldscope
