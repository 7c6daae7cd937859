// What the spectrum and the profile have found, for panels and commands.
#pragma once

#include <memory>

#include "core/scene/view.h"

namespace fieldscope {

struct ProfileReport;

struct AnalysisStatus {
  Size bins;           // Of the spectrum, if one is shown.
  double decades = 0;  // That its colours span.
  std::shared_ptr<const ProfileReport> profile;
  PixelMap to_picture;  // From the profile's columns and rows.
};

}  // namespace fieldscope
