#include "core/overlay/stamp_sheet.h"

#include "core/overlay/kernels.h"

namespace fieldscope {
namespace {

// Buffers start large and only grow, because freeing one waits for the device.
constexpr size_t kept_pixels = size_t{1} << 19;
constexpr size_t usual_stamps = 256;
constexpr int lanes_per_stamp = 2048;

}  // namespace

void StampSheet::begin(const Box& part, bool forget) {
  part_ = part;
  list_.clear();
  if (!forget && pixels_.size() < kept_pixels) return;
  first_pixels_.clear();
  pixels_.clear();
  uploaded_ = 0;
}

void StampSheet::upload() {
  if (list_.empty()) return;
  if (pixels_.size() > atlas_.size()) {
    atlas_.resize(2 * greater(pixels_.size(), kept_pixels));
    uploaded_ = 0;
  }
  if (list_.size() > stamps_.size()) stamps_.resize(2 * greater(list_.size(), usual_stamps));
  if (uploaded_ < pixels_.size()) {
    backend_->upload(atlas_.data() + uploaded_, pixels_.data() + uploaded_,
                     (pixels_.size() - uploaded_) * sizeof(Rgba));
  }
  uploaded_ = pixels_.size();
  backend_->upload(stamps_.data(), list_.data(), list_.size() * sizeof(Stamp));
}

void StampSheet::paint(Canvas canvas) const {
  if (list_.empty()) return;
  const PaintStamps stamps{canvas, stamps_.data(), atlas_.data(), static_cast<int>(list_.size()), lanes_per_stamp};
  for_each_pixel(*backend_, stamps.lanes, stamps.count, stamps);
}

}  // namespace fieldscope
