# CPack runs this on the files that are about to be packed: it gives them what Debian asks of a package's documents.
set(share ${CPACK_TEMPORARY_DIRECTORY}/usr/share)
set(docs ${share}/doc/blackjack)

file(COPY_FILE ${docs}/CHANGELOG.md ${docs}/changelog)
file(GLOB pages ${share}/man/man6/*.6)
execute_process(COMMAND gzip -9 --no-name ${pages} ${docs}/changelog COMMAND_ERROR_IS_FATAL ANY)

file(WRITE ${docs}/copyright "Copyright 2026 The Blackjack project.

The project has not chosen a licence, so this package grants none.

Its programs hold code from the libraries below, each under the notice that comes with it.
")
foreach(package IN ITEMS curves hashes)
  if(EXISTS ${CPACK_PAGE_PACKAGES}/@noble/${package}/LICENSE)
    file(READ ${CPACK_PAGE_PACKAGES}/@noble/${package}/LICENSE notice)
    file(APPEND ${docs}/copyright "\n======== @noble/${package} ========\n\n${notice}")
  endif()
endforeach()
foreach(package IN ITEMS libcli11-dev libfmt-dev libimgui-dev libsqlitecpp-dev libstb-dev libtomlplusplus-dev
                         libhowardhinnant-date-dev libsimdjson-dev libutfcpp-dev libboost1.74-dev)
  if(EXISTS /usr/share/doc/${package}/copyright)
    file(READ /usr/share/doc/${package}/copyright notice)
    file(APPEND ${docs}/copyright "\n======== ${package} ========\n\n${notice}")
  endif()
endforeach()
