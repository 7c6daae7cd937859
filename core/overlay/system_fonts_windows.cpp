// The registry lists every installed font, but not its characters.
#include <algorithm>
#include <array>

#include "core/base/platform_windows.h"
#include "core/base/text.h"
#include "core/overlay/system_fonts.h"

namespace fieldscope {
namespace {

namespace fs = std::filesystem;

void add_registered_fonts(HKEY owner, std::vector<FontFile>& fonts) {
  HKEY key = nullptr;
  if (RegOpenKeyExW(owner, LR"(Software\Microsoft\Windows NT\CurrentVersion\Fonts)", 0, KEY_READ, &key) != 0) return;
  const fs::path folder = fs::path(variable(L"WINDIR")) / "Fonts";
  for (DWORD index = 0;; ++index) {
    std::array<wchar_t, 1024> name{}, file{};
    DWORD name_length = name.size(), file_bytes = sizeof file - sizeof(wchar_t), type = 0;
    const LSTATUS status = RegEnumValueW(key, index, name.data(), &name_length, nullptr, &type,
                                         reinterpret_cast<BYTE*>(file.data()), &file_bytes);
    if (status != ERROR_SUCCESS && status != ERROR_MORE_DATA) break;
    if (status == ERROR_SUCCESS && type == REG_SZ) fonts.push_back({(folder / file.data()).string()});
  }
  RegCloseKey(key);
}

// The upright sans-serif faces with which Windows itself writes each script come first.
std::ptrdiff_t rank_of(const FontFile& font) {
  constexpr auto preferred = std::to_array<std::string_view>(
      {"segoeui", "seguisym", "msyh", "yugothr", "malgun", "msjh", "nirmala", "leelawui", "ebrima", "gadugi"});
  return std::ranges::find(preferred, lower_case(fs::path(font.path).stem().string())) - preferred.begin();
}

}  // namespace

struct SystemFonts::List {
  std::vector<FontFile> fonts;
};

SystemFonts::SystemFonts() : list_(std::make_unique<List>()) {
  for (const HKEY owner : {HKEY_LOCAL_MACHINE, HKEY_CURRENT_USER}) add_registered_fonts(owner, list_->fonts);
  std::ranges::stable_sort(list_->fonts, {}, rank_of);
}

SystemFonts::~SystemFonts() = default;

std::vector<FontFile> SystemFonts::candidates_for(char32_t /*character*/) const { return list_->fonts; }

}  // namespace fieldscope
