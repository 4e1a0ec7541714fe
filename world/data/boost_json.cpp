// Boost.JSON's implementation, alone in its file so that it is compiled once.
#include <boost/json/src.hpp>
