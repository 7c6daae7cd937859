// A track's value at any time, a clock that plays a timeline, and edits that keep keys in order.
#pragma once

#include "core/scene/timeline.h"

namespace fieldscope {

// Before the first key and after the last, it is theirs. It takes no account of a route. A number has 12 digits more
// than its keys, and `least_digits` or more. In a loop, a track that runs from end to end is smooth at the seam too.
KeyValue value_at(const Track& track, const Timeline& timeline, double time, int least_digits = 0);

// Whether any track has keys that differ.
bool moves(const Timeline& timeline);

// The playhead's time once a timeline has played for `elapsed` seconds from its start.
double time_after(const Timeline& timeline, double elapsed);

// Null if there is none.
Keyframe* key_at(Track& track, double time);
// Replaces the value of the key at that time, or adds one with the easing of the key before. Throws BadInput.
void set_key(Track& track, double time, KeyValue value);
// Throws BadInput if another key is there.
void move_key(Track& track, double from, double to);

}  // namespace fieldscope
