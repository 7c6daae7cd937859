#include "app/cli/bench_command.h"

#include <algorithm>
#include <array>
#include <cstdio>
#include <memory>

#include "app/cli/compute_options.h"
#include "app/cli/gallery_bench.h"
#include "app/viewer/window_bench.h"
#include "bench/blending.h"
#include "bench/clouds.h"
#include "bench/deep.h"
#include "bench/escape.h"
#include "bench/flows.h"
#include "bench/growth.h"
#include "bench/images.h"
#include "bench/launches.h"
#include "bench/maps.h"
#include "bench/plots.h"
#include "core/base/error.h"
#include "core/base/text.h"
#include "core/files/open_file.h"

namespace fieldscope {
namespace {

struct Suite {
  std::string_view name;
  void (*run)(Backend&, const BenchSettings&);
  bool reads_file;
  bool reads_folder = false;
};

constexpr std::array suites{
    Suite{"escape", bench_escape, false},     Suite{"deep", bench_deep, true},
    Suite{"maps", bench_maps, false},         Suite{"gallery", bench_gallery, false, true},
    Suite{"plots", bench_plots, true},        Suite{"images", bench_images, false},
    Suite{"launches", bench_launches, false}, Suite{"growth", bench_growth, false},
    Suite{"window", bench_window, true},      Suite{"loops", bench_loops, false},
    Suite{"flows", bench_flows, false},       Suite{"blending", bench_blending, false},
    Suite{"clouds", bench_clouds, false},
};

struct BenchArguments {
  ComputeOptions compute;
  const Suite* suite = nullptr;
  std::optional<std::string> file;
  std::filesystem::path folder;
};

const Suite* find_suite(const std::string& name) {
  const auto* found = std::ranges::find(suites, lower_case(name), &Suite::name);
  if (found == suites.end())
    throw BadInput("there is no suite " + quoted_excerpt(name) + "; choose from " + listed(suites, &Suite::name));
  return found;
}

void run_bench(const BenchArguments& arguments) {
  if (arguments.file && !arguments.suite->reads_file) throw BadInput("that suite takes no file");
  if (!arguments.folder.empty() && !arguments.suite->reads_folder) throw BadInput("that suite takes no folder");
  const std::unique_ptr<Backend> backend = open_backend(arguments.compute.backend);
  std::printf("%s\n", backend->info().device.c_str());
  for (const Suite& suite : suites) {
    if (arguments.suite != nullptr ? arguments.suite != &suite : suite.name == "window") continue;
    std::printf("\n");
    suite.run(*backend, {arguments.compute.render, arguments.compute.size, arguments.file, arguments.folder});
    std::fflush(stdout);
  }
}

}  // namespace

Command bench_command() {
  const auto arguments = std::make_shared<BenchArguments>();
  const OptionGroup what{
      "What to measure",
      {{"SUITE", "NAME", "One of " + listed(suites, &Suite::name) + "; by default, all that need no window",
        [arguments](const std::string& name) { arguments->suite = find_suite(name); }},
       {"FILE", "PATH",
        "Locations for deep and window (name, iterations, span, re, im); a formula for plots; a folder of scenes for "
        "gallery",
        [arguments](const std::string& path) {
          std::error_code unreadable;
          if (std::filesystem::is_directory(path, unreadable)) {
            arguments->folder = path;
          } else {
            arguments->file = at_place("cannot read " + path, [&] { return read_text_file(path); });
          }
        }}}};
  return {.name = "bench",
          .summary = "Measure speed on this machine",
          .examples = "  fieldscope bench escape\n  fieldscope bench deep locations.tsv --size 1920x1080\n",
          .groups = {what, arguments->compute.group("Pixels; each suite has its own default")},
          .run = [arguments] { run_bench(*arguments); }};
}

}  // namespace fieldscope
