#include "app/teach/gallery.h"

#include "app/teach/cards.h"
#include "app/teach/library.h"
#include "app/teach/sheet.h"
#include "app/ui/widgets.h"
#include "core/scene/presets.h"

namespace fieldscope {

const Scene* draw_gallery(Teaching& teaching) {
  if (!begin_sheet(gallery_title, {px(1600), px(1200)}, gallery_keys)) return nullptr;
  Cards cards(teaching.thumbnails, usual_card_aspect);
  cards.begin_group("LESSONS");
  for (const auto& [name, lesson] : built_in_lessons()) {
    if (cards.draw(lesson->steps[lesson->cover].scene, lesson->title, lesson->summary))
      teaching.lesson_to_start = lesson;
  }
  const Scene* chosen = nullptr;
  for (const GalleryScene& entry : gallery_scenes()) {
    cards.begin_group(entry.group);
    if (cards.draw(entry.scene, entry.title, entry.description)) chosen = &entry.scene;
  }
  cards.begin_group("PRESETS");
  for (const Preset& preset : presets()) {
    if (cards.draw(preset.scene, std::string(preset.title), "")) chosen = &preset.scene;
  }
  end_sheet();
  return chosen;
}

}  // namespace fieldscope
