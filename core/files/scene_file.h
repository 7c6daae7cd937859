// A scene's TOML form. scene_fields.h lists the keys.
#pragma once

#include <string>

#include "core/files/toml_node.h"
#include "core/scene/scene.h"

namespace fieldscope {

inline constexpr int scene_format_version = 3;

// A whole file, with its version and every digit.
std::string scene_to_toml(const Scene& scene);

// Reads a whole file, whose keys are all optional. Throws BadInput that names the place.
Scene scene_from_root(TomlNode& root, Warnings& warnings);

// For files that hold several scenes, such as lessons: parse_toml, check_version on the root, read_scene on each
// table, migrate, and last the root's unknown_keys().

// The root's "version", or this program's if it has none. Throws BadInput if it is newer.
u32 check_version(TomlNode& root);

// `base` with the keys of `table` laid over it.
// - A list of layers replaces the base's. One with no "kind" starts as the base's layer at the same place in the list.
// - Parameters are merged by name, and "auto" clears an optional value.
// - If the base has no layers, the view, axes and theme start as those that suit the table's layers.
// - A newly named image has no pixels until load_scene_image.
Scene read_scene(TomlNode& table, const Scene& base = {});

TomlNode scene_table(const Scene& scene);

// Parts of a scene, for a timeline's keys.
void read_view(TomlNode& table, View& view);
DecimalComplex read_complex(TomlNode& node);
std::vector<GradientStop> read_gradient(TomlNode& list);
TomlNode view_table(View view, bool always_names_transform);
TomlNode gradient_list(std::vector<GradientStop> gradient);

}  // namespace fieldscope
