#include "app/ui/layers/image_controls.h"

#include <algorithm>
#include <filesystem>

#include "app/ui/widgets.h"
#include "core/render/palette.h"

namespace fieldscope {

std::vector<Light> LayerControls<ImageLayer>::swatch(const ImageLayer& layer) {
  return sample_palette(find_palette(layer.palette), swatch_colours);
}

void LayerControls<ImageLayer>::draw_formula(ImageLayer& /*layer*/, Inspection& inspection) {
  const std::string name = std::filesystem::path(inspection.scene.image.file).filename().string();
  const ImVec2 corner = ImGui::GetCursorScreenPos(), padding = ImGui::GetStyle().FramePadding;
  ImGui::Dummy({std::max(width_before(ImGui::GetFrameHeight()), 1.0F), ImGui::GetFrameHeight()});
  draw_cut_text({corner.x + padding.x, corner.y + padding.y}, ImGui::GetItemRectMax(), name.empty() ? "No image" : name,
                look().text);
}

}  // namespace fieldscope
