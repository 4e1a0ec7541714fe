# A script that writes OUTPUT, a C++ file with a hash of the names and contents of SOURCES.

list(SORT SOURCES)
foreach(source ${SOURCES})
  file(SHA256 ${source} content)
  string(SHA256 digest "${digest} ${source} ${content}")
endforeach()
string(SUBSTRING ${digest} 0 16 digest)
file(WRITE ${OUTPUT} "namespace apiary { extern const char source_digest[] = \"${digest}\"; }\n")
