# The engine as WebAssembly, and emscripten.js, which loads it. The same pair serves Node.js and browsers.
add_executable(navsim_wasm)
set_target_properties(navsim_wasm PROPERTIES OUTPUT_NAME emscripten LINKER_LANGUAGE CXX)
target_link_libraries(navsim_wasm PRIVATE navsim_c)
target_link_options(navsim_wasm PRIVATE --no-entry --profiling-funcs -sEXPORT_ES6 -sENVIRONMENT=web,worker -sFILESYSTEM=0
                                        -sDYNAMIC_EXECUTION=0 -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=2GB -sSTACK_SIZE=2MB
                                        -sINCOMING_MODULE_JS_API=instantiateWasm
                                        -sEXPORTED_FUNCTIONS=_malloc,_free -sEXPORTED_RUNTIME_METHODS=HEAPU8)
