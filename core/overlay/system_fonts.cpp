#include "core/overlay/system_fonts.h"

#include <fontconfig/fontconfig.h>

#include <filesystem>
#include <span>

#include "core/base/owned.h"

namespace fieldscope {
namespace {

// Sans-serif faces first, and those of the user's language before others.
Owned<FcFontSet, FcFontSetDestroy> list_system_fonts() {
  // The fontconfig that comes with the program would read its settings where it was installed, which may be gone.
  const char* settings = "/etc/fonts/fonts.conf";
  const bool has_settings = std::filesystem::exists(settings);
  const Owned<FcConfig, FcConfigDestroy> config(FcConfigCreate());
  FcConfigParseAndLoad(config.get(), has_settings ? reinterpret_cast<const FcChar8*>(settings) : nullptr, FcFalse);
  FcConfigBuildFonts(config.get());
  const Owned<FcPattern, FcPatternDestroy> wanted(
      FcNameParse(reinterpret_cast<const FcChar8*>("sans-serif:outline=true")));
  FcConfigSubstitute(config.get(), wanted.get(), FcMatchPattern);
  FcConfigSetDefaultSubstitute(config.get(), wanted.get());
  FcResult result{};
  Owned<FcFontSet, FcFontSetDestroy> fonts(FcFontSort(config.get(), wanted.get(), FcTrue, nullptr, &result));
  if (!fonts) fonts.reset(FcFontSetCreate());
  return fonts;
}

bool has_outline_of(FcPattern* font, char32_t character) {
  FcCharSet* characters = nullptr;
  FcBool is_outline = FcFalse;
  FcPatternGetBool(font, FC_OUTLINE, 0, &is_outline);
  return is_outline != FcFalse && FcPatternGetCharSet(font, FC_CHARSET, 0, &characters) == FcResultMatch &&
         FcCharSetHasChar(characters, character) != FcFalse;
}

}  // namespace

struct SystemFonts::List {
  Owned<FcFontSet, FcFontSetDestroy> set = list_system_fonts();
};

SystemFonts::SystemFonts() : list_(std::make_unique<List>()) {}

SystemFonts::~SystemFonts() = default;

std::vector<FontFile> SystemFonts::candidates_for(char32_t character) const {
  std::vector<FontFile> found;
  for (FcPattern* font : std::span(list_->set->fonts, list_->set->nfont)) {
    FcChar8* file = nullptr;
    if (!has_outline_of(font, character) || FcPatternGetString(font, FC_FILE, 0, &file) != FcResultMatch) continue;
    found.push_back({reinterpret_cast<const char*>(file)});
    FcPatternGetInteger(font, FC_INDEX, 0, &found.back().index);
  }
  return found;
}

}  // namespace fieldscope
