// Gives every option of the commands that write files the values that break careless code.
#include <gmock/gmock.h>

#include <fstream>
#include <set>

#include "app/cli/render_command.h"
#include "app/cli/video_command.h"
#include "app/program.h"

namespace fieldscope {
namespace {

using BadValues = ProgramTest;

TEST_F(BadValues, AreRefusedAndLeaveTheOutputAlone) {
  std::set<std::string> tried;
  for (const Command& command : {render_command(), video_command()}) {
    for (const OptionGroup& group : command.groups) {
      for (const Option& option : group.options) {
        if (option.value_name == "CAPTION") continue;  // Any text is one.
        const bool takes_a_value = option.names.starts_with("--") && !option.value_name.empty();
        if (!takes_a_value || option.value_name.starts_with("OUT") || !tried.insert(option.names).second) continue;
        // In a formula, "nan" is the undefined value.
        const bool is_formula = option.value_name == "F" || option.value_name == "RELATION";
        for (const char* value : {"", is_formula ? "inf" : "nan", "-1e999999999"}) {
          std::ofstream("old.json") << "old";
          Arguments arguments{command.name, "--stats=old.json", option.names + "=" + value};
          if (option.names != "--size") arguments.emplace_back("--size=8x6");
          const Outcome outcome = fieldscope(arguments);
          EXPECT_EQ(outcome.status, 2) << arguments[2] << ": " << outcome.output;
          EXPECT_EQ(read_file("old.json"), "old") << arguments[2];
        }
      }
    }
  }
  EXPECT_THAT(tried, testing::IsSupersetOf({"--span", "--sweep", "--plot"}));
}

// The window saves such a layer if a formula has been added and not yet typed.
TEST_F(BadValues, ABlankLayerInAFileIsNotOneOfThem) {
  std::ofstream("scene.toml") << "layer = [{formula = 'y = a x'}, {kind = 'plot', formula = ''}]";
  const Outcome outcome =
      fieldscope({"video", "scene.toml", "--sweep=a=0:1", "--size=8x6", "--seconds=0.1", "--stats=s.json"});
  EXPECT_EQ(outcome.status, 0) << outcome.output;
}

}  // namespace
}  // namespace fieldscope
