# What goes with libraries that are taken from a package manager. Licences go into the folder `licences`.

# Copies the licence of each conda package that owns one of these files, which are relative to `prefix`.
function(copy_conda_licences prefix)
    file(GLOB records ${prefix}/conda-meta/*.json)
    foreach(record ${records})
        file(READ ${record} json)
        foreach(file ${ARGN})
            string(FIND "${json}" "\"${file}\"" at)
            if(at EQUAL -1)
                continue()
            endif()
            foreach(key name version license)
                string(JSON ${key} GET "${json}" ${key})
            endforeach()
            file(APPEND ${licences}/index.txt "${name} ${version}: ${license}\n")
            copy_conda_texts(${prefix} ${licences}/${name} ${record})
            # A project that is split into several packages may keep its licence in another of them.
            if(NOT EXISTS ${licences}/${name})
                file(GLOB siblings ${prefix}/conda-meta/*-${version}-*.json)
                copy_conda_texts(${prefix} ${licences}/${name} ${siblings})
            endif()
            if(NOT EXISTS ${licences}/${name})
                message(FATAL_ERROR "The licence of ${name} is neither installed nor in conda's cache of packages.")
            endif()
            break()
        endforeach()
    endforeach()
endfunction()

function(copy_conda_texts prefix destination)
    foreach(record ${ARGN})
        file(READ ${record} json)
        string(JSON package GET "${json}" extracted_package_dir)
        string(REGEX MATCHALL "share/licenses/[^\"]*" installed "${json}")
        list(TRANSFORM installed PREPEND ${prefix}/)
        file(GLOB texts ${package}/info/licenses/* ${installed})
        if(texts)
            file(COPY ${texts} DESTINATION ${destination})
        endif()
    endforeach()
endfunction()

# Such a fontconfig would look for its settings where it was built.
function(write_fontconfig_settings top)
    file(WRITE ${top}/share/ima2ui/fonts.conf [[
<?xml version="1.0"?>
<fontconfig>
  <include ignore_missing="yes">/etc/fonts/fonts.conf</include>
  <dir>/usr/share/fonts</dir>
  <dir prefix="xdg">fonts</dir>
  <cachedir prefix="xdg">fontconfig</cachedir>
</fontconfig>
]])
endfunction()
