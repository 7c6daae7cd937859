// Keeps up to date the values that rows show, for formulas with no variable.
#pragma once

#include "app/common/workspace.h"
#include "app/trace/latest_answer.h"

namespace fieldscope {

class RowValues {
 public:
  void update(Workspace& workspace);

 private:
  struct Request {
    Scene scene;
    std::vector<std::optional<LayerId>> layers;  // Those that have a value.

    bool operator==(const Request&) const = default;
  };

  LatestAnswer<Request, decltype(Readings::values)> values_;
};

}  // namespace fieldscope
