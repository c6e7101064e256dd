// progress SCRIPT SECONDS: a scripted splash that is told how the start is going. No C compiler is involved.
//
//	GOOS=windows go build progress.go
package main

import (
	"bytes"
	"fmt"
	"log"
	"os"
	"strconv"
	"syscall"
	"time"
	"unsafe"
)

var (
	dll      = syscall.NewLazyDLL("flipbook_lua.dll")
	show     = dll.NewProc("flip_lua_show")
	post     = dll.NewProc("flip_post")
	getError = dll.NewProc("flip_get_error")
	destroy  = dll.NewProc("flip_destroy")
)

type flipError [1024]byte

func (e *flipError) String() string { return string(e[:bytes.IndexByte(e[:], 0)]) }

func cString(text string) unsafe.Pointer { return unsafe.Pointer(&append([]byte(text), 0)[0]) }

func main() {
	if len(os.Args) != 3 {
		log.Fatal("usage: progress SCRIPT SECONDS")
	}
	var err flipError
	splash, _, _ := show.Call(uintptr(cString(os.Args[1])), 0, uintptr(unsafe.Pointer(&err)))
	if splash == 0 {
		log.Fatal(&err)
	}
	defer destroy.Call(splash)

	seconds, _ := strconv.Atoi(os.Args[2])
	for done := 0; done < seconds; done++ {
		post.Call(splash, uintptr(cString(fmt.Sprintf("Step %d of %d", done+1, seconds))), 0)
		time.Sleep(time.Second) // your slow start goes here
	}
	// A C bool is only the lowest byte of the result.
	if failed, _, _ := getError.Call(splash, uintptr(unsafe.Pointer(&err))); byte(failed) != 0 {
		log.Print(&err)
	}
}
