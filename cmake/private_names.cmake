# Hides shared libraries from the rest of a process, on Linux. A new file name is not enough there: the loader looks each
# symbol up in all libraries, and takes the first. So the symbols get private names too. It needs PATCHELF and NM.

function(patch_elf file)
    execute_process(COMMAND ${PATCHELF} ${ARGN} ${file} COMMAND_ERROR_IS_FATAL ANY)
endfunction()

function(needed_by file result)
    execute_process(COMMAND ${PATCHELF} --print-needed ${file} OUTPUT_VARIABLE names COMMAND_ERROR_IS_FATAL ANY)
    string(REGEX MATCHALL "[^\n]+" names "${names}")
    set(${result} ${names} PARENT_SCOPE)
endfunction()

# `which` is defined or undefined. A symbol of the type A only names a version.
function(symbols_of file which result)
    execute_process(COMMAND ${NM} --dynamic --${which}-only --format=posix ${file}
        OUTPUT_VARIABLE listing COMMAND_ERROR_IS_FATAL ANY)
    string(REGEX MATCHALL "[^\n]+" names "${listing}")
    list(FILTER names EXCLUDE REGEX "^[^ ]+ A ")
    list(TRANSFORM names REPLACE "[@ ].*" "")
    list(REMOVE_DUPLICATES names)
    set(${result} ${names} PARENT_SCOPE)
endfunction()

# rename_symbols(replacement FILES files… SYMBOLS names…), where \1 in the replacement is the old name.
function(rename_symbols replacement)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "FILES;SYMBOLS")
    list(TRANSFORM arg_SYMBOLS REPLACE "^(.+)$" "\\1 ${replacement}\n")
    list(JOIN arg_SYMBOLS "" lines)
    list(GET arg_FILES 0 first)
    file(WRITE ${first}.names "${lines}")
    foreach(file ${arg_FILES})
        patch_elf(${file} --rename-dynamic-symbols ${first}.names)
    endforeach()
    file(REMOVE ${first}.names)
endfunction()

function(copy_writable from to)
    file(REAL_PATH ${from} real)
    file(REMOVE ${to})
    file(COPY_FILE ${real} ${to})
    file(CHMOD ${to} PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
endfunction()
