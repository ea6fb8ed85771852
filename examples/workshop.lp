\ A workshop plans a week of tables and chairs.
Maximize
 profit: 30 tables + 20 chairs + 4 stools
Subject To
 wood:   7 tables + 2 chairs + stools <= 40
 labour: 2 tables + 3 chairs + stools <= 25.5
Bounds
 chairs <= 8
End
