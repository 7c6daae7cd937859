// The language of XaoS's user formulas.
#pragma once

#include <string>

#include "core/files/toml_node.h"

namespace fieldscope {

// The same map in Fieldscope's notation. Throws BadInput that names what cannot be expressed.
std::string translate_xaos(const std::string& formula, Warnings& warnings);

}  // namespace fieldscope
