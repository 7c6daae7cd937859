// A timeline's TOML form. It names layers by their places, where a Timeline has their ids.
#pragma once

#include "core/files/toml_node.h"
#include "core/scene/scene.h"

namespace fieldscope {

// Lays the table's keys over the scene's timeline. A list of tracks replaces those that were there.
void read_timeline(TomlNode& table, Scene& scene);

// Without the tracks that lie idle.
TomlNode timeline_table(Scene scene);

}  // namespace fieldscope
