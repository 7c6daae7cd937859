#include "core/base/precompiled.h"

#if defined(FS_FORMAT_BODY)
template class FS_FORMAT_BODY;
#endif
