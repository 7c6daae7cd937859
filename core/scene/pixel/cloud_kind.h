// Which visits a cloud counts. docs/clouds.md defines each.
#pragma once

namespace fieldscope {

enum class CloudKind { escaping, attractor, diagram };

}  // namespace fieldscope
