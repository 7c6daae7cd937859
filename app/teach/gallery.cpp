#include "app/teach/gallery.h"

#include "app/teach/library.h"
#include "app/teach/picture_cards.h"
#include "app/teach/sheet.h"
#include "app/ui/widgets.h"
#include "core/scene/presets.h"

namespace fieldscope {

const Scene* draw_gallery(Teaching& teaching) {
  if (!begin_sheet(gallery_title, {px(1600), px(1200)}, gallery_keys)) return nullptr;
  CardRows cards(teaching.thumbnails);
  const auto offer = [&](const Scene& scene, const std::string& title, const std::string& description) {
    const bool is_clicked = cards.draw({&scene, title});
    if (!description.empty()) tooltip(description);
    if (is_clicked) ImGui::CloseCurrentPopup();
    return is_clicked;
  };
  cards.begin_group("LESSONS");
  for (const auto& [name, lesson] : built_in_lessons()) {
    if (offer(lesson->steps[lesson->cover].scene, lesson->title, lesson->summary)) teaching.lesson_to_start = lesson;
  }
  const Scene* chosen = nullptr;
  for (const GalleryScene& entry : gallery_scenes()) {
    cards.begin_group(entry.group);
    if (offer(entry.scene, entry.title, entry.description)) chosen = &entry.scene;
  }
  cards.begin_group("PRESETS");
  for (const Preset& preset : presets()) {
    if (offer(preset.scene, std::string(preset.title), "")) chosen = &preset.scene;
  }
  end_sheet();
  return chosen;
}

}  // namespace fieldscope
