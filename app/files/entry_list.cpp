#include "app/files/entry_list.h"

#include <algorithm>
#include <utility>

#include "app/teach/cards.h"
#include "app/teach/sheet.h"
#include "app/ui/widgets.h"
#include "core/base/text.h"

namespace fieldscope {
namespace {

constexpr float fractint_aspect = 4.0F / 3;
// Each holds a texture.
constexpr size_t most_cards_kept = 600;

// The card has the entry's name already, and no room for a line's number.
std::string cause_in(const std::string& refusal) {
  const size_t line = refusal.rfind(": line "), cause = refusal.find(": ", line + 1);
  return line == std::string::npos || cause == std::string::npos ? refusal : refusal.substr(cause + 2);
}

}  // namespace

void EntryList::open(std::shared_ptr<fractint::Collection> collection, const std::string& file_name) {
  collection_ = std::move(collection);
  title_ = grouped(collection_->size()) + " entries in " + file_name;
  is_asked_for_ = is_new_ = true;
}

void EntryList::forget_cards(ThumbnailOrders& orders) {
  for (const auto& [entry, card] : cards_) {
    if (card.scene) orders.ready.erase(&*card.scene);
  }
  cards_.clear();
}

const EntryList::Card& EntryList::card(size_t entry, Size size) {
  const auto [found, is_new] = cards_.try_emplace(entry);
  Card& card = found->second;
  if (!is_new) return card;
  try {
    Warnings warnings;
    card.scene = collection_->scene(entry, size, warnings);
    for (const std::string& warning : warnings) card.words += (card.words.empty() ? "" : "\n") + warning;
  } catch (const BadInput& error) {
    card.words = error.what();
  }
  return card;
}

std::optional<size_t> EntryList::draw(ThumbnailOrders& orders) {
  if (!collection_) return std::nullopt;
  if (is_new_ || cards_.size() > most_cards_kept) forget_cards(orders);
  if (std::exchange(is_asked_for_, false)) ImGui::OpenPopup(title_.c_str());
  if (!begin_sheet(title_.c_str(), {px(1600), px(1200)}, "")) return std::nullopt;
  if (std::exchange(is_new_, false)) ImGui::SetScrollY(0);

  Cards cards(orders, fractint_aspect);
  const auto columns = size_t(cards.columns());
  std::optional<size_t> chosen;
  ImGuiListClipper rows;
  for (rows.Begin(int((collection_->size() + columns - 1) / columns)); rows.Step();) {
    const size_t end = std::min(rows.DisplayEnd * columns, collection_->size());
    for (size_t entry = rows.DisplayStart * columns; entry < end; ++entry) {
      const auto& [scene, words] = card(entry, orders.size);
      if (!scene) cards.draw_blank(collection_->name(entry), cause_in(words), words);
      if (scene && cards.draw(*scene, collection_->name(entry), words)) chosen = entry;
    }
  }
  end_sheet();
  return chosen;
}

}  // namespace fieldscope
