// Keeps slow references on disk, so that reopening a place or resuming its video does not compute them again.
#pragma once

#include "core/escape/deep/reference.h"
#include "core/io/disk_cache.h"

namespace fieldscope {

struct ReferenceCache {
  DiskCache files = DiskCache::of_user("references");
  double least_ms = 2000;  // A reference that took less is not kept.

  // Fills in a blank reference from one of the same point and about the same depth, if there is one that serves.
  bool load(Reference& reference, const ReferenceRequest& request) const;
  void keep(const Reference& reference, const ReferenceRequest& request, double took_ms) const;
};

}  // namespace fieldscope
