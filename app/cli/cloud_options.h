// The options that make a cloud, and say how it is counted and shown.
#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "app/cli/command.h"
#include "core/scene/scene.h"

namespace fieldscope {

// The options that a cloud shares with a fractal.
struct MapArguments {
  std::vector<std::string> maps;
  std::optional<std::string> start, until;
  std::vector<u64> iterations;  // None, one, or one each for red, green and blue.
  std::optional<double> bailout;
};

// "5000", or "5000,500,50". Throws BadInput.
std::vector<u64> read_iteration_limits(const std::string& text);

class CloudOptions {
 public:
  // They read into this object, which must outlive them.
  OptionGroup group();

  bool names_a_cloud() const { return kind_.has_value(); }
  // If one is named and the scene has none, adds it, in place of a fractal and with that one's map.
  void make_cloud(Scene& scene) const;
  // Throws BadInput if any was given and the scene has no cloud, or one that has no use for it.
  void apply(Scene& scene) const;
  static void apply_map(CloudLayer& cloud, const MapArguments& arguments);

 private:
  std::optional<CloudKind> kind_;
  std::vector<std::function<void(CloudLayer&)>> changes_;
};

}  // namespace fieldscope
