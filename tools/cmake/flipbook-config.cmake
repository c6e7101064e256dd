# find_package(flipbook) gives two targets, for MSVC and mingw-w64 alike. Link one of them:
#   flipbook::flipbook   the engine
#   flipbook::lua        the engine and the script layer
get_filename_component(_flipbook_root "${CMAKE_CURRENT_LIST_DIR}/../../.." ABSOLUTE)

function(_flipbook_import target file)
  if(NOT TARGET flipbook::${target})
    add_library(flipbook::${target} SHARED IMPORTED)
    set_target_properties(flipbook::${target} PROPERTIES
      IMPORTED_LOCATION "${_flipbook_root}/${file}.dll"
      IMPORTED_IMPLIB "${_flipbook_root}/lib/${file}.lib"
      INTERFACE_INCLUDE_DIRECTORIES "${_flipbook_root}/include")
  endif()
endfunction()

_flipbook_import(flipbook flipbook)
_flipbook_import(lua flipbook_lua)
unset(_flipbook_root)
