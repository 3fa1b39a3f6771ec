// Stands in for platform headers that ci/headers cannot install. Each lower-case macro of theirs is defined
// here so that any use of that name fails to compile.
#pragma once

// <windows.h> and <rpcndr.h>, with MSVC.
#define min(...) @
#define max(...) @
#define small @
#define hyper @

// Qt.
#define emit @
#define foreach(...) @
#define forever @
#define signals @
#define slots @

// Unreal Engine.
#define check(...) @
#define ensure(...) @
#define verify(...) @
