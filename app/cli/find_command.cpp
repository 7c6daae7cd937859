#include "app/cli/find_command.h"

#include <format>
#include <iostream>
#include <memory>

#include "app/cli/outputs.h"
#include "app/cli/scene_options.h"
#include "core/base/error.h"
#include "core/base/text.h"
#include "core/files/open_file.h"

namespace fieldscope {
namespace {

struct FindJob {
  SceneOptions scene;
  std::optional<OutputFile> output;
};

void find_and_print(FindJob& job) {
  job.scene.finder().always_find();
  const Scene scene = job.scene.scene({1920, 1080});
  const View& view = scene.view;
  std::cout << describe(job.scene.finder().found().value()) << "\n--center=" << view.center.re.text() << ','
            << view.center.im.text() << " --span=" << view.span.text();
  if (const Skew skew = skew_of(view.transform); skew.factor > 1)
    std::cout << std::format(" --skew={},{}", skew.factor, skew.degrees);
  std::cout << '\n';
  require_distinct({job.output}, job.scene.inputs(scene));
  if (job.output) save_scene(*job.output, scene);
}

}  // namespace

Command find_command() {
  const auto job = std::make_shared<FindJob>();
  std::vector<OptionGroup> groups = job->scene.groups();
  groups.push_back(
      {"Output",
       {{"-o,--output", "OUT.toml", "The scene, with the view that was found", [job](const std::string& path) {
           if (!lower_case(path).ends_with(".toml")) throw BadInput("a scene's name must end in .toml");
           job->output.emplace(path);
         }}}});
  return {.name = "find",
          .summary = "Find a minibrot or a Misiurewicz point in a view, and print the options that show it",
          .examples =
              "  fieldscope find --mandelbrot --center 0,1 --span 1e-20\n"
              "  fieldscope find deep.kfr --stop-at 3/4 -o morphed.toml\n"
              "  fieldscope find --mandelbrot --center -0.7757,0.1365 --span 0.001 --find misiurewicz",
          .groups = groups,
          .run = [job] { find_and_print(*job); }};
}

}  // namespace fieldscope
