* A workshop plans a week of tables and chairs.
NAME          WORKSHOP
OBJSENSE
    MAX
ROWS
 N  profit
 L  wood
 L  labour
COLUMNS
    tables    profit              30   wood                 7
    tables    labour               2
    chairs    profit              20   wood                 2
    chairs    labour               3
    stools    profit               4   wood                 1
    stools    labour               1
RHS
    RHS       wood                40   labour            25.5
BOUNDS
 UP BND       chairs               8
ENDATA
