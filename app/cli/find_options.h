// The options that move the view to a minibrot or a Misiurewicz point, and that set its skew.
#pragma once

#include <optional>
#include <string>

#include "app/cli/command.h"
#include "app/common/landmark_search.h"

namespace fieldscope {

class FindOptions {
 public:
  // They read into this object, which must outlive them.
  OptionGroup group();

  // For the `find` command, which reports by itself.
  void always_find() { always_finds_ = true; }

  // Searches, which may take minutes. Throws BadInput if nothing is found.
  void apply(Scene& scene, Size picture);
  const std::optional<Landmark>& found() const { return found_; }

 private:
  std::optional<Sought> sought_;
  std::optional<std::string> near_;
  std::optional<double> share_;
  std::optional<Skew> skew_;
  bool finds_skew_ = false, always_finds_ = false;
  std::optional<Landmark> found_;
};

}  // namespace fieldscope
