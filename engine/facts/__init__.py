"""What facts need wherever they are used: names, who is who, dates, their order in time, and their words."""
