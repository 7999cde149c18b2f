import {render} from "preact"; render(<h1>gunheat</h1>, document.body);
