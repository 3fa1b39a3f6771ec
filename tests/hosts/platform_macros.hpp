// Lower-case words that are macros in headers which ci/headers cannot install. Each is defined so that a use
// of it cannot compile.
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
