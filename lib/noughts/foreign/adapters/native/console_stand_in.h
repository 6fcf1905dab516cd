/* Stands in for <conio.h> and <windows.h>, as far as a game in a console uses them. */
#ifndef NOUGHTS_VERIFY_RUNNERS_ADAPTERS_NATIVE_CONSOLE_STAND_IN_H_
#define NOUGHTS_VERIFY_RUNNERS_ADAPTERS_NATIVE_CONSOLE_STAND_IN_H_

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef void* HANDLE;
typedef void* HINSTANCE;
typedef char* LPSTR;
typedef unsigned short WORD;
typedef unsigned long DWORD;
typedef int BOOL;
typedef struct {
  short X, Y;
} COORD;

#define WINAPI
#define TRUE 1
#define FALSE 0
#define CP_UTF8 65001
#define STD_OUTPUT_HANDLE 0
#define FOREGROUND_BLUE 1
#define FOREGROUND_GREEN 2
#define FOREGROUND_RED 4
#define FOREGROUND_INTENSITY 8

#define getch() getchar()
#define getche() getchar()
#define _getch() getchar()
#define _getche() getchar()
#define kbhit() getchar()
#define _kbhit() getchar()
#define scanf_s scanf
#define GetStdHandle(which) ((HANDLE)0)
#define clrscr() ((void)0)
#define Sleep(time) ((void)0)
#define Beep(pitch, time) ((void)0)
#define SetConsoleTitle(title) ((void)0)
#define SetConsoleOutputCP(page) ((void)0)
#define SetConsoleTextAttribute(...) ((void)0)
#define SetConsoleCursorPosition(...) ((void)0)

#endif /* NOUGHTS_VERIFY_RUNNERS_ADAPTERS_NATIVE_CONSOLE_STAND_IN_H_ */
