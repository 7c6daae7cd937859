// Scenes from text, for the tests of timelines.
#pragma once

#include "core/files/open_file.h"
#include "core/files/tracks.h"

namespace fieldscope {

inline Scene animated(const std::string& text) {
  const Opened opened = open_text(text, {64, 36});
  if (!opened.warnings.empty()) throw std::logic_error(opened.warnings[0]);
  return opened.scene.value();
}

// A Julia set with one track.
inline Scene with_track(const std::string& path, const std::string& keys, const std::string& more = "") {
  return animated("layer.formula = 'z^2 + c + a'\n[[timeline.track]]\npath = '" + path + "'\nkey = [" + keys + "]\n" +
                  more);
}

inline FractalLayer fractal_at(const Scene& scene, double time) {
  return std::get<FractalLayer>(scene_at_time(scene, time).layers.at(0).content);
}

}  // namespace fieldscope
