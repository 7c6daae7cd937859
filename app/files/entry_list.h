// The sheet of thumbnails for a file that has many entries.
#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>

#include "app/common/teaching.h"
#include "core/files/import/fractint/collection.h"

namespace fieldscope {

class EntryList {
 public:
  void open(std::shared_ptr<fractint::Collection> collection, const std::string& file_name);
  // Brings back the last list, as it was left.
  void reopen() { is_asked_for_ = true; }

  // Every frame, outside any window. Returns the entry that is chosen, if any.
  std::optional<size_t> draw(ThumbnailOrders& orders);

  const std::shared_ptr<fractint::Collection>& collection() const { return collection_; }

 private:
  struct Card {
    std::optional<Scene> scene;
    std::string words;  // Its warnings, or why it does not open.
  };

  const Card& card(size_t entry, Size size);
  void forget_cards(ThumbnailOrders& orders);

  std::shared_ptr<fractint::Collection> collection_;
  std::string title_;
  std::map<size_t, Card> cards_;  // Those that have been in sight.
  bool is_asked_for_ = false, is_new_ = false;
};

}  // namespace fieldscope
